#pragma once

#include "flow/scalar_facts.h"

namespace gfxasm::flow {

/// What tells apart the nodes of one stretch of code.
struct PathContext {
  ScalarFacts facts;
  /// The calls to functions that have not returned: the cell that got the return address, and the step there.
  std::vector<std::pair<Cell, Index>> calls;

  size_t hash() const;
  bool operator==(const PathContext&) const = default;
};

/// Builds a graph with one node for each place and context, within a budget. A place is whatever the caller numbers.
class Unfolding {
 public:
  Unfolding(Index place_count, Index step_count, size_t most_per_place);

  struct Visit {
    Index node = 0;
    Index place = 0;
    PathContext context;
  };

  void begin_unit(const Unit& unit, Index place, Node shape);
  /// Adds an edge, to a new node like `shape` if the context is new there. Past the budget, the context is dropped.
  void link(Index from, Index place, Node shape, PathContext context);
  /// A node whose successors have not been looked for.
  std::optional<Visit> take();

  Node& operator[](Index node) { return nodes_[node]; }
  bool has_merged() const { return has_merged_; }
  Graph finish();

 private:
  Index find_or_add(Index place, Node shape, PathContext context);
  void enter_in_table(Index visit);

  size_t steps_left_;
  size_t most_per_place_;
  std::vector<Unit> units_;
  std::vector<Index> entries_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  /// These four hold the current unit's nodes alone.
  std::vector<Visit> visits_;
  std::vector<size_t> hashes_;
  /// A hash table of the visits, with open addressing. Its size is a power of two.
  std::vector<Index> slots_;
  std::vector<Index> counts_by_place_;
  size_t taken_ = 0;
  bool has_merged_ = false;
};

/// A step that is not known makes all facts unknown.
void run_scalar_steps(const Code& code, const ScalarOps& ops, Index first_step, Index end_step, Sums sums,
                      ScalarFacts& facts);

}  // namespace gfxasm::flow
