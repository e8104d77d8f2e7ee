#include "base/format.h"
#include "diagnose/line_edits.h"
#include "flow/insertion.h"
#include "flow/waits/needless_waits.h"
#include "lint/flow_places.h"
#include "lint/rule.h"
#include "lint/wait_edits.h"

namespace gfxasm::rules {
namespace {

Finding hint_on_idle_wait(flow::Flow& flow, Index step) {
  const Span statement = flow.code()[step].span;
  const bool names_nothing = flow.shared<flow::waits::Operations>()[step].waits.empty();
  Finding finding{.place = statement,
                  .statement = statement,
                  .message = names_nothing
                                 ? "this wait does nothing: each of its counts is the highest, which means no wait"
                                 : "this wait does nothing: on no path is more in flight than it allows",
                  .blame = Blame::Body};
  if (flow::can_insert_before(flow, step))
    finding.fixes = {{.title = "remove the wait", .edits = {removal_of(flow.program(), statement)}}};
  return finding;
}

Finding hint_on_strict_wait(flow::Flow& flow, Index step, const flow::waits::Counts& looser) {
  const Span statement = flow.code()[step].span;
  flow::waits::Counts counts = flow.shared<flow::waits::Operations>()[step].waits;
  for (const isa::Wait wait : looser.waits()) counts.set(wait.counter, wait.count);
  const std::string wait = quoted_waits(*flow.program().target.chip, counts);
  Finding finding{.place = statement,
                  .statement = statement,
                  .message = formatted("this wait is stricter than needed: {} would do", wait),
                  .blame = Blame::Body};
  if (std::vector<SpanEdit> edits = recounting(flow, step, looser); !edits.empty())
    finding.fixes = {{.title = formatted("loosen the wait to {}", wait), .edits = std::move(edits)}};
  return finding;
}

/// A hint on a macro's line must hold for every expansion.
void keep_unanimous_wait_hints(Inquiry& inquiry, flow::Flow& flow, std::map<Index, Finding>& hints) {
  const flow::Code& code = flow.code();
  const auto& operations = flow.shared<flow::waits::Operations>();
  std::map<PlaceKey, std::vector<Index>> copies;
  for (Index step = 0; step < code.size(); ++step) {
    if (code[step].kind == flow::StepKind::Written && operations[step].is_wait && code[step].span.buffer != 0)
      copies[written_start(inquiry.origins, code[step].span)].push_back(step);
  }
  for (const auto& [place, steps] : copies) {
    const auto first = hints.find(steps.front());
    const auto agrees = [&](Index step) {
      return first != hints.end() && hints.contains(step) && hints.at(step).message == first->second.message;
    };
    if (std::ranges::all_of(steps, agrees)) continue;
    for (const Index step : steps) hints.erase(step);
  }
}

std::vector<Finding> hint_on_needless_waits(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  const flow::waits::NeedlessWaits needless = flow::waits::find_needless_waits(flow);
  const auto is_written = [&](Index step) { return flow.code()[step].kind == flow::StepKind::Written; };
  std::map<Index, Finding> hints;
  for (const Index step : needless.idle) {
    if (is_written(step)) hints[step] = hint_on_idle_wait(flow, step);
  }
  for (const auto& [step, looser] : needless.strict) {
    if (is_written(step)) hints[step] = hint_on_strict_wait(flow, step, looser);
  }
  if (!hints.empty()) keep_unanimous_wait_hints(inquiry, flow, hints);
  std::vector<Finding> findings;
  findings.reserve(hints.size());
  for (auto& [step, hint] : hints) findings.push_back(std::move(hint));
  return findings;
}

}  // namespace

extern const Rule needless_wait{
    .id = "needless-wait",
    .severity = Severity::Hint,
    .summary = "A wait does nothing, or is stricter than the code after it needs.",
    .why =
        "A lower count than needed stalls the wave for loads that it does not use yet. The hint gives the count that "
        "would do. A wait that may order memory for other waves gets none: one that covers a store, an atomic or a "
        "load "
        "with a cache policy, or whose loads must be complete before a later store or barrier.\n\n"
        "The fixes are never safe. Other settings may assemble other code around the wait, and a wait also counts as a "
        "wait state between the instructions on either side of it.",
    .example = {.bad = "ds_read_b32 v1, v0\nds_read_b32 v2, v0 offset:4\ns_waitcnt lgkmcnt(0)\nv_add_f32 v3, v1, v1\n"
                       "s_endpgm\n",
                .good = "ds_read_b32 v1, v0\nds_read_b32 v2, v0 offset:4\ns_waitcnt lgkmcnt(1)\nv_add_f32 v3, v1, v1\n"
                        "s_endpgm\n"},
    .check_flow = hint_on_needless_waits,
};

}  // namespace gfxasm::rules
