#pragma once

#include <map>

#include "flow/waits/in_flight.h"

namespace gfxasm::flow::waits {

/// What one wait does, over all the paths that come to it. An operation may be in both lists.
struct WaitEffect {
  /// One that counts on two counters is here only if this wait is the last that it needs.
  std::vector<Pending> completed;
  std::vector<Pending> in_flight;
  /// True if one of its counters may count operations that are in neither list.
  bool is_partial = false;
};

/// Share it through `Flow::shared`.
class WaitEffects {
 public:
  explicit WaitEffects(Flow& flow);

  /// Null unless `step` waits and can be reached.
  const WaitEffect* of(Index step) const;
  /// The waits that complete `step`, ascending.
  std::vector<Index> waits_for(Index step) const;

 private:
  std::map<Index, WaitEffect> effects_;
};

}  // namespace gfxasm::flow::waits
