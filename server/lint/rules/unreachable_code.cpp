#include <algorithm>

#include "base/format.h"
#include "diagnose/finding.h"
#include "flow/flow.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

/// By step. Empty if some path goes where we cannot follow, since that may be anywhere.
std::vector<bool> find_unreached_steps(const flow::Code& code, const flow::Graph& graph) {
  std::vector<bool> is_unreached(code.size(), true);
  for (const flow::Node& node : graph.nodes()) {
    if (graph.units()[node.unit].kind == flow::UnitKind::Stray) continue;
    if (node.exit == flow::Exit::Lost || node.opaque_call == flow::OpaqueCall::Lost) return {};
    for (Index step = node.first_step; step < node.end_step; ++step) {
      if (!code[step].is_known()) return {};
      is_unreached[step] = false;
    }
  }
  return is_unreached;
}

/// Code that is entered from outside the file starts at a label: in a file without kernels at any, and otherwise at
/// one that is used, be it by a table.
std::vector<bool> find_possible_entries(const flow::Code& code) {
  const Program& program = code.program();
  std::vector<bool> is_used(program.symbols.size(), program.descriptors.empty());
  for (const SymbolUse& use : program.uses) is_used[use.symbol] = true;
  std::vector<bool> is_entry(code.size());
  for (const SymbolDefinition& label : program.definitions) {
    const Index step =
        label.kind == DefinitionKind::Label && is_used[label.symbol] ? code.first_at(label.address) : no_index;
    if (step != no_index) is_entry[step] = true;
  }
  return is_entry;
}

std::vector<Finding> find_unreachable_code(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  const flow::Code& code = flow.code();
  const std::vector<bool> is_unreached = find_unreached_steps(code, flow.graph());
  if (std::ranges::count(is_unreached, true) == 0 || inquiry.program.has_errors()) return {};
  const std::vector<bool> is_entry = find_possible_entries(code);
  const auto does_work = [&](Index step) {
    return code[step].kind == flow::StepKind::Written && code[step].transfer != flow::Transfer::End &&
           code[step].transfer != flow::Transfer::Invalid && code.mnemonic(step) != "s_nop";
  };
  std::vector<Finding> findings;
  for (Index first = 0, end = 1; first < code.size(); first = end++) {
    if (!is_unreached[first]) continue;
    while (code.next(end - 1) != no_index && is_unreached[end]) ++end;
    Index last = first;
    while (last < end && !is_entry[last]) ++last;
    while (first < last && !does_work(first)) ++first;
    // A macro's line may be of use in its other calls.
    if (first == last || (first > 0 && inquiry.origins.is_expanded(code[first].span) &&
                          code[first - 1].span.buffer == code[first].span.buffer)) {
      continue;
    }
    const auto count = std::ranges::count(code.steps().subspan(first + 1, last - first - 1), flow::StepKind::Written,
                                          &flow::Step::kind);
    findings.push_back({.place = code[first].span,
                        .statement = code[first].span,
                        .message = count == 0
                                       ? "no path reaches this instruction"
                                       : formatted("no path reaches this instruction, nor the {} after it", count),
                        .blame = Blame::Call});
  }
  return findings;
}

}  // namespace

extern const Rule unreachable_code{
    .id = "unreachable-code",
    .severity = Severity::Hint,
    .summary = "No path leads to an instruction.",
    .why =
        "A branch may be missing, or go to the wrong label. Nothing is reported in a file with a jump that cannot be "
        "followed, nor from a label that something other than reached code may use.",
    .example = {.bad = "s_branch .Ldone\nv_mov_b32 v0, 0\n.Ldone:\ns_endpgm\n",
                .good = "s_cbranch_scc1 .Ldone\nv_mov_b32 v0, 0\n.Ldone:\ns_endpgm\n"},
    .check_flow = find_unreachable_code,
};

}  // namespace gfxasm::rules
