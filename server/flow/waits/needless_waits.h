#pragma once

#include <map>

#include "flow/waits/in_flight.h"

namespace gfxasm::flow::waits {

/// All of these may be acted on together, and no wait is then missing that was not missing before.
struct NeedlessWaits {
  /// The waits whose counters are never above their counts, and that no hazard needs as a wait state, ascending.
  std::vector<Index> idle;
  /// For a wait that completes nothing but plain loads, and some of them sooner than anything needs: the higher counts
  /// that would do.
  std::map<Index, Counts> strict;
};

NeedlessWaits find_needless_waits(Flow& flow);

}  // namespace gfxasm::flow::waits
