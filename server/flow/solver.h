// The dataflow solver that all analyses share. An analysis is a class with these members:
//
//     using State = ...;                           // Copied once for each visit to a node, so keep it small.
//     void apply(State& state, Index step);        // Only for steps that are known.
//     void forget(State& state);                   // Code that we cannot see ran.
//     bool join(State& into, const State& from);   // True if `into` changed. It must stop changing at last.
//     State at_entry(const Unit& unit);            // Going forward.
//     State at_exit(const Node& node);             // Going backward: after a node that may leave the graph.
//
// It may have these too:
//
//     void doubt(State&, const Node&);             // Going forward: called on entering a merged node.
//     size_t weight_of(const State&);              // If its states can grow long.
//     bool has_enough();                           // True stops the solver short, and then no state may be asked for.
//     Index next_that_matters(const State&, Index step, Index end_step);
//
// The last gives the first of those steps that is unknown or may change the state, or else `end_step`. Going backward,
// its answer must not depend on the state.
//
// The solver has a budget of work in step with the graph's size. Past that, each state that would change is forgotten
// instead.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <queue>
#include <utility>

#include "flow/code.h"
#include "flow/graph.h"

namespace gfxasm::flow {

/// What one analysis reports at most: over ten times the waits of the largest real kernel.
constexpr size_t most_findings = 20'000;

/// Gives out the waiting ranks in ascending sweeps, and holds each at most once. To start again at each edge that goes
/// back would take far more visits where loops overlap.
class Worklist {
 public:
  explicit Worklist(Index size) : is_waiting_(size) {}

  bool empty() const { return this_sweep_.empty() && next_sweep_.empty(); }
  void add(Index rank) {
    if (!is_waiting_[rank]) (rank >= position_ ? this_sweep_ : next_sweep_).push(rank);
    is_waiting_[rank] = true;
  }
  Index take() {
    if (this_sweep_.empty()) this_sweep_.swap(next_sweep_);
    const Index rank = this_sweep_.top();
    this_sweep_.pop();
    is_waiting_[rank] = false;
    position_ = rank + 1;
    return rank;
  }

 private:
  std::priority_queue<Index, std::vector<Index>, std::greater<>> this_sweep_;
  std::priority_queue<Index, std::vector<Index>, std::greater<>> next_sweep_;
  std::vector<bool> is_waiting_;
  Index position_ = 0;
};

enum class Direction : std::uint8_t { Forward, Backward };

/// The fixed point of one analysis over one graph. All three must outlive it.
template <typename Analysis, Direction Way = Direction::Forward>
class Solution {
 public:
  using State = typename Analysis::State;

  Solution(const Code& code, const Graph& graph, Analysis& analysis)
      : code_(code),
        graph_(graph),
        analysis_(analysis),
        states_(graph.size()),
        is_given_up_(graph.size()),
        work_(graph.size()) {
    for (const Node& node : graph.nodes()) budget_ += work_per_step * size_of(node);
    seed();
    while (!work_.empty()) {
      if constexpr (requires { analysis.has_enough(); }) {
        if (analysis.has_enough()) return;
      }
      const Index node = graph.order()[in_direction(work_.take())];
      const State state = on_leaving(node);
      size_t weight = 1;
      if constexpr (requires { analysis.weight_of(state); }) weight += analysis.weight_of(*states_[node]);
      budget_ -= std::min(budget_, weight * size_of(graph[node]));
      for (const Index next : is_forward ? graph.successors(node) : graph.predecessors(node)) merge(next, state);
    }
  }

  /// The state in which the analysis comes to `node`: before its first step, or going backward, after its last.
  const State& on_entering(Index node) const { return *states_[node]; }

  /// Calls `visit(step, state)` for each known step of `node` that matters to the analysis, with the state just before
  /// `apply`. Returns the state in which the node is left.
  template <typename Visit>
  State run(Index node, Visit&& visit) const {
    const Node& block = graph_[node];
    State state = *states_[node];
    if constexpr (requires { analysis_.doubt(state, block); }) {
      if (block.is_merged) analysis_.doubt(state, block);
    }
    const auto pass = [&](Index step) {
      if (!code_[step].is_known()) return analysis_.forget(state);
      visit(step, std::as_const(state));
      analysis_.apply(state, step);
    };
    const auto next_from = [&](Index step) {
      if constexpr (requires { analysis_.next_that_matters(state, step, step); }) {
        if (step < block.end_step) return analysis_.next_that_matters(state, step, block.end_step);
      }
      return step;
    };
    if constexpr (is_forward) {
      for (Index step = next_from(block.first_step); step < block.end_step; step = next_from(step + 1)) pass(step);
      if (block.opaque_call != OpaqueCall::None) analysis_.forget(state);
    } else {
      if (block.opaque_call != OpaqueCall::None) analysis_.forget(state);
      for (Index step = block.end_step, first = next_from(block.first_step); step > first;) pass(--step);
    }
    return state;
  }

  State on_leaving(Index node) const {
    return run(node, [](Index, const State&) {});
  }

  /// Applies the analysis once more to each node, as it stands at the fixed point.
  void replay() const {
    for (const Index node : graph_.order()) on_leaving(node);
  }

  /// The first step at which this budget or the graph's ran out; `no_index` if neither did.
  Index first_unchecked() const {
    Index first = no_index;
    for (Index node = 0; node < graph_.size(); ++node) {
      if (is_given_up_[node] || graph_[node].is_merged) first = std::min(first, graph_[node].first_step);
    }
    return first;
  }

  /// Calls `visit(node, step, state)` as `run` does, for each node.
  template <typename Visit>
  void run_all(Visit&& visit) const {
    for (const Index node : graph_.order())
      run(node, [&](Index step, const State& state) { visit(node, step, state); });
  }

 private:
  static constexpr bool is_forward = Way == Direction::Forward;

  static constexpr size_t work_per_step = 150;
  static constexpr size_t spare_work = 10'000'000;

  /// Entering and leaving a node costs about as much as a few steps.
  static size_t size_of(const Node& node) { return node.end_step - node.first_step + 4; }
  Index in_direction(Index rank) const { return is_forward ? rank : graph_.size() - 1 - rank; }

  void seed() {
    if constexpr (is_forward) {
      for (Index unit = 0; unit < graph_.units().size(); ++unit)
        merge(graph_.entry_of(unit), analysis_.at_entry(graph_.units()[unit]));
    } else {
      // A loop without a way out is analysed too, from the state that joins to no change.
      for (Index node = 0; node < graph_.size(); ++node)
        merge(node, graph_[node].exit == Exit::None ? State{} : analysis_.at_exit(graph_[node]));
    }
  }

  void merge(Index node, const State& state) {
    if (is_given_up_[node] || (states_[node] && !analysis_.join(*states_[node], state))) return;
    if (!states_[node]) states_[node] = state;
    if (budget_ == 0) {
      analysis_.forget(*states_[node]);
      is_given_up_[node] = true;
    }
    work_.add(in_direction(graph_.rank(node)));
  }

  const Code& code_;
  const Graph& graph_;
  Analysis& analysis_;
  std::vector<std::optional<State>> states_;
  std::vector<bool> is_given_up_;
  Worklist work_;
  size_t budget_ = spare_work;
};

}  // namespace gfxasm::flow
