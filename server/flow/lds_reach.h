// How far into LDS the constant offsets of each kernel reach.
#pragma once

#include "flow/flow.h"

namespace gfxasm::flow {

/// For an address register of zero.
struct LdsReach {
  std::int64_t offset_bytes = 0;
  std::int64_t end_bytes = 0;
  /// `no_index` if no access has an offset.
  Index step = no_index;
};

/// The furthest access for each of `Program::descriptors`.
std::vector<LdsReach> furthest_lds_reaches(const Code& code, const Graph& graph);

}  // namespace gfxasm::flow
