#include <map>

#include "base/format.h"
#include "base/lexical.h"
#include "flow/flow.h"
#include "flow/insertion.h"
#include "lint/flow_places.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

struct WayOut {
  /// Of the kernel.
  Index label = no_index;
  /// The last step of the path, which may be padding.
  Index end = 0;
};

bool is_filler(const flow::Step& step) {
  return step.kind == flow::StepKind::Padding || step.transfer == flow::Transfer::Invalid;
}

/// Notes the last real instruction of each path to the end of `node`.
void add_last_instructions(const flow::Code& code, const flow::Graph& graph, Index node, WayOut way,
                           std::map<Index, WayOut>& ways) {
  for (std::vector<Index> open{node}; !open.empty();) {
    const Index each = open.back();
    open.pop_back();
    Index step = graph[each].last_step();
    while (step > graph[each].first_step && is_filler(code[step])) --step;
    if (!is_filler(code[step])) {
      ways.try_emplace(step, way);
      continue;
    }
    for (const Index predecessor : graph.predecessors(each)) open.push_back(predecessor);
  }
}

Finding describe_way_out(flow::Flow& flow, Index step, const WayOut& way) {
  const flow::Code& code = flow.code();
  const Program& program = flow.program();
  const SymbolDefinition& label = program.definitions[way.label];
  const bool falls = code[step].transfer != flow::Transfer::Branch &&
                     (way.end == step ? code[step].transfer == flow::Transfer::None || code.next(step) == no_index
                                      : is_filler(code[step + 1]));
  Finding finding{.place = place_of_mnemonic(code, step),
                  .statement = code[step].span,
                  .message = formatted("execution runs off the end of kernel '{}' {}; it needs 's_endpgm'",
                                       program.symbol_name(label.symbol), falls ? "after this" : "from here"),
                  .notes = {{label.span, "the kernel starts here"}},
                  .blame = Blame::Call};
  if (!falls || code[step].kind != flow::StepKind::Written || !flow::can_insert_before(flow, step)) return finding;
  const Span statement = code[step].span;
  const Offset end = scan_statement(program.buffer_text(statement.buffer), statement.range.begin).comment.end;
  finding.fixes.push_back({"add 's_endpgm'", FixSafety::Unsafe, {{{statement.buffer, {end, end}}, "\ns_endpgm"}}});
  return finding;
}

std::vector<Finding> find_missing_endpgm(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  if (inquiry.program.descriptors.empty()) return {};
  const auto ways = flow.on_feasible_paths([&](const flow::Graph& graph) {
    std::map<Index, WayOut> found;
    for (Index node = 0; node < graph.size(); ++node) {
      const flow::Unit& unit = graph.units()[graph[node].unit];
      if (graph[node].exit == flow::Exit::RunsOff && unit.kind == flow::UnitKind::Kernel)
        add_last_instructions(flow.code(), graph, node, {unit.label, graph[node].last_step()}, found);
    }
    return found;
  });
  std::vector<Finding> findings;
  findings.reserve(ways.size());
  for (const auto& [step, way] : ways) findings.push_back(describe_way_out(flow, step, way));
  return findings;
}

}  // namespace

extern const Rule missing_endpgm{
    .id = "missing-endpgm",
    .severity = Severity::Warning,
    .summary = "A path through a kernel leaves its code without reaching `s_endpgm`.",
    .why = "The wave goes on into whatever the linker puts next, be it padding, data or another kernel.",
    .example = {.target = "gfx906",
                .bad =
                    "fill:\n  v_mov_b32 v1, 0\n.rodata\n.p2align 6\n.amdhsa_kernel fill\n  .amdhsa_next_free_vgpr 2\n"
                    "  .amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n",
                .good = "fill:\n  v_mov_b32 v1, 0\n  s_endpgm\n.rodata\n.p2align 6\n.amdhsa_kernel fill\n"
                        "  .amdhsa_next_free_vgpr 2\n  .amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n"},
    .check_flow = find_missing_endpgm,
};

}  // namespace gfxasm::rules
