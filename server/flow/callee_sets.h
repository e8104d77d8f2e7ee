// A kernel may choose one of ten functions and then call it from a thousand places. To tell the ten choices apart would
// put all that code in the graph ten times. So where paths join, an address that only calls will use becomes one of a
// set, and each call goes to all of the set.
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "flow/unfolding.h"

namespace gfxasm::flow {

class CalleeSets {
 public:
  /// Moves the addresses that `cells` hold into the sets of the join at `step`. Contexts that differ in other
  /// things, such as where they return to, have sets of their own.
  void gather(Index step, const Cells& cells, PathContext& context);
  /// The code addresses that a `Callee` stands for.
  std::vector<ScalarValue> members_of(const ScalarValue& callee);

  /// True if, since this was last asked, a set has grown after its members were asked for.
  bool take_late_growth();
  /// True if some set has more than one member.
  bool has_choices() const;

 private:
  std::map<std::tuple<Index, Cell, size_t>, Index> numbers_;
  std::vector<std::set<std::uint32_t>> sets_;
  std::set<Index> read_;
  bool has_grown_late_ = false;
};

}  // namespace gfxasm::flow
