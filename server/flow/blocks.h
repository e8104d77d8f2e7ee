#pragma once

#include <set>

#include "flow/code.h"
#include "flow/graph.h"

namespace gfxasm::flow {

/// What the code shows without being followed: its basic blocks, and where kernels and functions start.
class Blocks {
 public:
  explicit Blocks(const Code& code);

  Index index_of(Index step) const { return by_step_[step]; }
  /// The step after the last of the block that holds `step`.
  Index end_of(Index step) const { return starts_[index_of(step) + 1]; }
  /// One node for each block, with direct branches, `jumps`, and an edge past each call. It has no units.
  Graph graph_with(std::vector<Edge> jumps) const;

  /// The kernels, then the labels that may be functions. A kernel that preloads arguments has two entries, and so two
  /// units in a row.
  std::span<const Unit> named_units() const { return named_units_; }
  bool starts_function(Index step) const { return entries_[step] == Entry::Function; }
  bool starts_other_kernel(Index step, const Unit& unit) const {
    return entries_[step] == Entry::Kernel && step != unit.entry_step;
  }

  /// True if a compiler's `.Lfunc_end` label stands there.
  bool is_end_of_compiled_function(Address address) const { return function_ends_.contains(address); }
  /// True if `address` lies just past a step, and none starts there.
  bool is_end_of_code(Address address) const;
  /// True if the last step up to `step` that is no padding may never let the wave go on, as a trap or a call may not.
  bool may_stop_before_end(Index step) const;

 private:
  enum class Entry : std::uint8_t { None, Function, Kernel };

  void find_named_units();

  const Code& code_;
  /// With the number of steps at the end.
  std::vector<Index> starts_;
  std::vector<Index> by_step_;
  std::vector<Entry> entries_;
  std::vector<Unit> named_units_;
  std::set<Address> function_ends_;
};

}  // namespace gfxasm::flow
