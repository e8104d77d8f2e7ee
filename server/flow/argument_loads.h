// Follows the address of a kernel's arguments from its first SGPRs to the scalar loads that use it.
#pragma once

#include "flow/flow.h"
#include "program/declared_kernel.h"

namespace gfxasm::flow {

struct ArgumentLoad {
  /// In `Program::descriptors`.
  Index descriptor = 0;
  Index step = 0;
  Register destination;
  /// From the start of the segment.
  std::int64_t offset_bytes = 0;
  int size_bytes = 0;

  std::int64_t end_bytes() const { return offset_bytes + size_bytes; }
};

/// The loads whose place in the segment is the same on all paths to their node. A step may be there more than once.
std::vector<ArgumentLoad> argument_loads(Flow& flow, const Graph& graph, std::span<const DeclaredKernel> kernels);

}  // namespace gfxasm::flow
