#include "flow/waits/resumed_loops.h"

#include <set>

namespace gfxasm::flow::waits {
namespace {

/// The paths from the nodes that hold an operation to those that hold the step that it clashes with.
class PathsBetween {
 public:
  PathsBetween(const Graph& graph, const Clash& clash)
      : graph_(graph), from_(graph.nodes_with(clash.pending.step)), to_(graph.nodes_with(clash.step)) {}

  /// True if there is none that goes on from no node which `stops`.
  template <typename Stops>
  bool all_pass(Stops&& stops) const {
    const std::vector<bool> is_reached = reach(stops);
    return std::ranges::none_of(to_, [&](Index node) { return is_reached[node]; });
  }

  /// The nodes on the way that lie in cycles, or between cycles, which pass neither end.
  std::vector<bool> loops() const {
    std::vector<bool> is_kept = reach([](Index) { return false; });
    for (const std::vector<Index>* const end : {&from_, &to_}) {
      for (const Index node : *end) is_kept[node] = false;
    }
    const auto has_kept = [&](std::span<const Index> nodes) {
      return std::ranges::any_of(nodes, [&](Index node) { return is_kept[node]; });
    };
    std::vector<Index> work(graph_.order().begin(), graph_.order().end());
    while (!work.empty()) {
      const Index node = work.back();
      work.pop_back();
      if (!is_kept[node] || (has_kept(graph_.successors(node)) && has_kept(graph_.predecessors(node)))) continue;
      is_kept[node] = false;
      std::ranges::copy(graph_.successors(node), std::back_inserter(work));
      std::ranges::copy(graph_.predecessors(node), std::back_inserter(work));
    }
    return is_kept;
  }

 private:
  template <typename Stops>
  std::vector<bool> reach(Stops&& stops) const {
    std::vector<bool> is_reached(graph_.size());
    std::vector<bool> is_end(graph_.size());
    for (const Index node : to_) is_end[node] = true;
    std::vector<Index> work = from_;
    while (!work.empty()) {
      const Index node = work.back();
      work.pop_back();
      if (stops(node)) continue;
      for (const Index next : graph_.successors(node)) {
        if (!is_reached[next] && !is_end[next]) work.push_back(next);
        is_reached[next] = true;
      }
    }
    return is_reached;
  }

  const Graph& graph_;
  std::vector<Index> from_;
  std::vector<Index> to_;
};

/// True if `nodes` issue operations to `queue`, and wait on its counter for a count above 0.
bool is_pipelined(Flow& flow, const std::vector<bool>& nodes, Queue queue) {
  const Operations& operations = flow.shared<Operations>();
  bool issues = false;
  bool waits = false;
  for (Index node = 0; node < nodes.size(); ++node) {
    const Node& block = flow.graph()[node];
    for (Index step = block.first_step; nodes[node] && step < block.end_step; ++step) {
      if (!flow.code()[step].is_known()) continue;
      const int count = operations[step].waits[operations.counter_of(queue)];
      issues |= std::ranges::count(operations[step].queues, queue) > 0;
      waits |= count > 0 && count != Counts::none;
    }
  }
  return issues && waits;
}

}  // namespace

bool may_span_loop(Flow& flow, const Clash& clash) {
  const Pending& pending = clash.pending;
  if (!completes_in_order(pending.queue) || pending.count == 0) return false;
  const std::vector<Index> nodes = flow.graph().nodes_with(pending.step);
  return !nodes.empty() && (clash.step < pending.step || clash.step >= flow.graph()[nodes[0]].end_step);
}

bool spans_resumed_loop(Flow& flow, const Clash& clash) {
  const Graph& graph = flow.graph();
  const auto ends_in = [&](Index node, Transfer transfer) {
    return flow.code()[graph[node].last_step()].transfer == transfer;
  };
  const PathsBetween paths(graph, clash);
  if (!paths.all_pass([&](Index node) { return ends_in(node, Transfer::IndirectJump); })) return false;
  const std::vector<bool> loops = paths.loops();
  if (!is_pipelined(flow, loops, clash.pending.queue)) return false;
  // By step, since a first round that starts from other addresses has nodes of its own.
  std::set<Index> exits;
  for (Index node = 0; node < graph.size(); ++node) {
    if (loops[node] && ends_in(node, Transfer::ConditionalBranch) &&
        !std::ranges::all_of(graph.successors(node), [&](Index next) { return loops[next]; }))
      exits.insert(graph[node].last_step());
  }
  return paths.all_pass([&](Index node) { return exits.contains(graph[node].last_step()); });
}

}  // namespace gfxasm::flow::waits
