// A control-flow graph whose paths can really be run, as far as is known.
//
// One stretch of code may be several nodes: one for each place that it was called from, and one for each set of facts
// that scalar compares proved on the way. An analysis need not know that. It only meets a step more than once.
#pragma once

#include <string_view>
#include <vector>

#include "program/program.h"

namespace gfxasm::flow {

enum class UnitKind : std::uint8_t {
  /// A label that a descriptor names.
  Kernel,
  /// A global or `@function` label that no kernel reaches.
  Function,
  /// The start of a section that has neither.
  Fragment,
  /// Written instructions that nothing else reaches. Nothing is known at its start, and it ends where it joins code
  /// that is reached.
  Stray,
};

/// A place where execution starts, with all that it reaches.
struct Unit {
  UnitKind kind = UnitKind::Fragment;
  Index entry_step = 0;
  /// In `Program::definitions`, for a kernel or a function.
  Index label = no_index;
  /// In `Program::descriptors`, for a kernel.
  Index descriptor = no_index;
};

/// How a path may leave the graph at a node's last step. A conditional branch can have a successor as well.
enum class Exit : std::uint8_t {
  None,
  Ends,
  /// To a caller, or to a function, that is not in the program.
  Returns,
  /// Past the last instruction, or into another kernel.
  RunsOff,
  /// By a jump whose target could not be worked out.
  Lost,
  /// To where errors, the linker or data keep us from following, or out of a stray unit.
  Unknown,
};

/// What becomes of a call in a node's last step that is not followed. The successor is then the step after the call.
enum class OpaqueCall : std::uint8_t { None, External, Lost };

/// Consecutive steps, of which only the last may transfer control.
struct Node {
  Index first_step = 0;
  Index end_step = 0;
  Index unit = 0;
  Exit exit = Exit::None;
  OpaqueCall opaque_call = OpaqueCall::None;
  /// True if the budget ran out here, so that paths which cannot be run may go through it.
  bool is_merged = false;

  Index last_step() const { return end_step - 1; }
};

struct Edge {
  Index from = 0;
  Index to = 0;

  auto operator<=>(const Edge&) const = default;
};

class Graph {
 public:
  Graph() = default;
  /// `entries` has the first node of each of `units`.
  Graph(std::vector<Unit> units, std::vector<Index> entries, std::vector<Node> nodes, std::vector<Edge> edges);

  std::span<const Unit> units() const { return units_; }
  Index entry_of(Index unit) const { return entries_[unit]; }
  std::span<const Node> nodes() const { return nodes_; }
  Index size() const { return nodes_.size(); }
  const Node& operator[](Index node) const { return nodes_[node]; }
  std::span<const Index> successors(Index node) const { return successors_.of(node); }
  std::span<const Index> predecessors(Index node) const { return predecessors_.of(node); }

  /// All the nodes in reverse postorder, in which a node comes before its successors but for those that close a loop.
  std::span<const Index> order() const { return order_; }
  /// The place of `node` in `order`.
  Index rank(Index node) const { return ranks_[node]; }
  /// The nodes that hold `step`; none if nothing reaches it.
  std::vector<Index> nodes_with(Index step) const;

 private:
  struct Adjacency {
    std::vector<Index> starts;
    std::vector<Index> nodes;

    void fill(Index node_count, std::span<const Edge> edges, Index Edge::* key, Index Edge::* value);
    std::span<const Index> of(Index node) const {
      return std::span(nodes).subspan(starts[node], starts[node + 1] - starts[node]);
    }
  };

  void find_order();

  std::vector<Unit> units_;
  std::vector<Index> entries_;
  std::vector<Node> nodes_;
  Adjacency successors_;
  Adjacency predecessors_;
  std::vector<Index> order_;
  std::vector<Index> ranks_;
  std::vector<Index> by_end_step_;
};

}  // namespace gfxasm::flow
