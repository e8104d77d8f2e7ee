#include "flow/branch_facts.h"

#include "flow/unfolding.h"

namespace gfxasm::flow {
namespace {

constexpr size_t most_contexts_per_node = 256;

/// By node. Whatever is ranked between the two ends of an edge that goes back counts as in a loop.
std::vector<Sums> sums_outside_loops(const Graph& graph) {
  std::vector<Sums> sums(graph.size(), Sums::Known);
  Index loop_end = 0;
  for (Index rank = 0; rank < graph.size(); ++rank) {
    const Index node = graph.order()[rank];
    for (const Index from : graph.predecessors(node)) loop_end = std::max(loop_end, graph.rank(from) + 1);
    if (rank < loop_end) sums[node] = Sums::Forgotten;
  }
  return sums;
}

/// The value of SCC with which a branch from `from` comes to `to`; nothing if it tells nothing.
std::optional<bool> scc_on_edge(const Code& code, const ScalarOps& ops, const Node& from, const Node& to) {
  const Index branch = from.last_step();
  const ScalarOp* const op = ops[branch];
  if (op == nullptr || op->kind != ScalarOp::Kind::BranchOnScc || code.target_of(branch) == code[branch].end())
    return std::nullopt;
  return (to.first_step == code.next(branch)) == op->is_negated;
}

}  // namespace

Pruned prune_by_compares(const Code& code, const Graph& whole, const ScalarOps& ops) {
  const std::vector<Cells> deciding = find_deciding_cells(code, whole, ops, Goal::Branches);
  const std::vector<Sums> sums = sums_outside_loops(whole);
  Unfolding graph(whole.size(), code.size(), most_contexts_per_node);
  for (Index unit = 0; unit < whole.units().size(); ++unit) {
    graph.begin_unit(whole.units()[unit], whole.entry_of(unit), whole[whole.entry_of(unit)]);
    while (std::optional<Unfolding::Visit> visit = graph.take()) {
      const Node& node = whole[visit->place];
      run_scalar_steps(code, ops, node.first_step, node.end_step, sums[visit->place], visit->context.facts);
      if (node.opaque_call != OpaqueCall::None) visit->context = {};
      for (const Index successor : whole.successors(visit->place)) {
        PathContext context = visit->context;
        const std::optional<bool> scc = scc_on_edge(code, ops, node, whole[successor]);
        // A branch with one successor and an exit leaves the graph on its other side.
        if (scc && node.exit != Exit::None && !ScalarFacts(context.facts).assume_scc(!*scc))
          graph[visit->node].exit = Exit::None;
        if (scc && !context.facts.assume_scc(*scc)) continue;
        context.facts.keep_only(deciding[successor]);
        graph.link(visit->node, successor, whole[successor], std::move(context));
      }
    }
  }
  const bool is_over_budget = graph.has_merged();
  return {graph.finish(), is_over_budget};
}

}  // namespace gfxasm::flow
