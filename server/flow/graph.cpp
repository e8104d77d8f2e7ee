#include "flow/graph.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gfxasm::flow {

Graph::Graph(std::vector<Unit> units, std::vector<Index> entries, std::vector<Node> nodes, std::vector<Edge> edges)
    : units_(std::move(units)), entries_(std::move(entries)), nodes_(std::move(nodes)), by_end_step_(nodes_.size()) {
  // To group the edges by one end and then by the other sorts them, in linear time.
  predecessors_.fill(size(), edges, &Edge::to, &Edge::from);
  edges.clear();
  std::vector<Index> last_successors(size(), no_index);
  for (Index to = 0; to < size(); ++to) {
    for (const Index from : predecessors(to)) {
      if (std::exchange(last_successors[from], to) != to) edges.push_back({from, to});
    }
  }
  successors_.fill(size(), edges, &Edge::from, &Edge::to);
  predecessors_.fill(size(), edges, &Edge::to, &Edge::from);
  find_order();
  std::iota(by_end_step_.begin(), by_end_step_.end(), 0);
  std::ranges::stable_sort(by_end_step_, {}, [&](Index node) { return nodes_[node].end_step; });
}

void Graph::Adjacency::fill(Index node_count, std::span<const Edge> edges, Index Edge::* key, Index Edge::* value) {
  starts.assign(node_count + 1, 0);
  for (const Edge& edge : edges) ++starts[edge.*key + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Index> free = starts;
  nodes.resize(edges.size());
  for (const Edge& edge : edges) nodes[free[edge.*key]++] = edge.*value;
}

void Graph::find_order() {
  std::vector<bool> is_seen(size());
  std::vector<std::pair<Index, std::span<const Index>>> path;
  const auto enter = [&](Index node) {
    if (is_seen[node]) return;
    is_seen[node] = true;
    path.emplace_back(node, successors(node));
  };
  const auto search_from = [&](Index root) {
    for (enter(root); !path.empty();) {
      auto& [node, left] = path.back();
      if (left.empty()) {
        order_.push_back(node);
        path.pop_back();
        continue;
      }
      // Taking the latest code first ranks a loop's body before what follows the loop, so each loop settles once.
      const bool takes_last = nodes_[left.back()].first_step >= nodes_[left.front()].first_step;
      const Index successor = takes_last ? left.back() : left.front();
      left = left.subspan(takes_last ? 0 : 1, left.size() - 1);
      enter(successor);
    }
  };
  for (const Index entry : entries_) search_from(entry);
  for (Index node = 0; node < size(); ++node) search_from(node);
  std::ranges::reverse(order_);
  ranks_.resize(size());
  for (Index rank = 0; rank < size(); ++rank) ranks_[order_[rank]] = rank;
}

/// Nodes that share a step also share their last one.
std::vector<Index> Graph::nodes_with(Index step) const {
  const auto end_of = [&](Index node) { return nodes_[node].end_step; };
  const auto first = std::ranges::upper_bound(by_end_step_, step, {}, end_of);
  std::vector<Index> found;
  for (auto each = first; each != by_end_step_.end() && end_of(*each) == end_of(*first); ++each) {
    if (nodes_[*each].first_step <= step) found.push_back(*each);
  }
  return found;
}

}  // namespace gfxasm::flow
