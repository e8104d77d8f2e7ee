#include "diagnose/line_edits.h"
#include "flow/hazards/idle_nops.h"
#include "flow/insertion.h"
#include "lint/rule.h"
#include "project/settings.h"

namespace gfxasm::rules {
namespace {

std::vector<Finding> find_needless_nops(Inquiry& inquiry, flow::Flow& flow, const Settings& settings) {
  std::vector<Finding> findings;
  const bool has_other_targets = settings.targets && settings.targets->value.size() > 1;
  if (settings.is_target_guessed() || has_other_targets || inquiry.program.has_errors()) return findings;
  for (const Index step : flow::hazards::find_idle_nops(flow)) {
    // A macro or an included file may have other users, who need it.
    const Span statement = flow.code()[step].span;
    if (statement.buffer != 0) continue;
    Finding& finding = findings.emplace_back(
        Finding{.place = statement,
                .statement = statement,
                .message = "this 's_nop' covers no hazard of " + std::string(inquiry.program.target.chip->name)});
    if (flow::can_insert_before(flow, step) && flow::can_insert_before(flow, step + 1))
      finding.fixes.push_back({"remove it", FixSafety::Unsafe, {removal_of(inquiry.program, statement)}});
  }
  return findings;
}

}  // namespace

extern const Rule needless_nop{
    .id = "needless-nop",
    .severity = Severity::Hint,
    .summary = "An `s_nop` stands where no hazard needs it.",
    .why =
        "It costs cycles, and makes the reader look for a reason. It may still be there for timing, for alignment or "
        "for another chip, so removing it is never a safe fix.",
    .example = {.bad = "v_mul_f32 v1, v0, v0\ns_nop 0\nv_add_f32 v2, v1, v1\ns_endpgm\n",
                .good = "v_mul_f32 v1, v0, v0\nv_add_f32 v2, v1, v1\ns_endpgm\n"},
    .check_flow = find_needless_nops,
};

}  // namespace gfxasm::rules
