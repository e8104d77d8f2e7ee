#pragma once

#include "flow/flow.h"

namespace gfxasm::flow {

struct ReachingWrites {
  /// Ascending.
  std::vector<Index> steps;
  /// The kinds of unit from whose start a part of the value may come.
  std::vector<UnitKind> starts;
  /// True if code that we cannot see may have written it.
  bool passes_unseen_code = false;
};

/// Where the values come from that each step of `reads` finds in its registers.
ReachingWrites writes_reaching(Flow& flow, std::span<const std::pair<Index, Register>> reads);

}  // namespace gfxasm::flow
