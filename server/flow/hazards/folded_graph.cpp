#include "flow/hazards/folded_graph.h"

#include <tuple>
#include <utility>

namespace gfxasm::flow::hazards {

FoldedGraph::FoldedGraph(Flow& flow) {
  const Graph& whole = flow.graph();
  const auto shape_of = [](const Node& node) { return std::tuple(node.exit, node.opaque_call, node.is_merged); };
  // The folded nodes that start at one step make a chain, the latest first. A unit's nodes come in a row.
  std::vector<Index> latest_by_step(flow.code().size(), no_index);
  std::vector<Index> earlier;
  std::vector<Node> nodes;
  std::vector<Index> folded;
  folded.reserve(whole.size());
  for (const Node& node : whole.nodes()) {
    const auto is_in_unit = [&](Index other) { return other != no_index && nodes[other].unit == node.unit; };
    Index same = latest_by_step[node.first_step];
    while (is_in_unit(same) && shape_of(nodes[same]) != shape_of(node)) same = earlier[same];
    if (!is_in_unit(same)) {
      same = nodes.size();
      earlier.push_back(std::exchange(latest_by_step[node.first_step], same));
      nodes.push_back(node);
    }
    folded.push_back(same);
  }
  std::vector<Edge> edges;
  for (Index node = 0; node < whole.size(); ++node) {
    for (const Index next : whole.successors(node)) edges.push_back({folded[node], folded[next]});
  }
  std::vector<Index> entries(whole.units().size());
  for (Index unit = 0; unit < entries.size(); ++unit) entries[unit] = folded[whole.entry_of(unit)];
  graph_ = Graph({whole.units().begin(), whole.units().end()}, std::move(entries), std::move(nodes), std::move(edges));
}

}  // namespace gfxasm::flow::hazards
