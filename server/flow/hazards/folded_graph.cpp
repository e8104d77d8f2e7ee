#include "flow/hazards/folded_graph.h"

#include <map>
#include <set>
#include <tuple>

namespace gfxasm::flow::hazards {

FoldedGraph::FoldedGraph(Flow& flow) {
  const Graph& whole = flow.graph();
  std::map<std::tuple<Index, Index, Exit, OpaqueCall, bool>, Index> by_shape;
  std::vector<Node> nodes;
  std::vector<Index> folded;
  for (const Node& node : whole.nodes()) {
    const auto [entry, is_new] =
        by_shape.try_emplace({node.unit, node.first_step, node.exit, node.opaque_call, node.is_merged}, nodes.size());
    if (is_new) nodes.push_back(node);
    folded.push_back(entry->second);
  }
  std::set<Edge> edges;
  for (Index node = 0; node < whole.size(); ++node) {
    for (const Index next : whole.successors(node)) edges.insert({folded[node], folded[next]});
  }
  std::vector<Index> entries(whole.units().size());
  for (Index unit = 0; unit < entries.size(); ++unit) entries[unit] = folded[whole.entry_of(unit)];
  graph_ = Graph({whole.units().begin(), whole.units().end()}, std::move(entries), std::move(nodes),
                 {edges.begin(), edges.end()});
}

}  // namespace gfxasm::flow::hazards
