#pragma once

#include "flow/graph.h"
#include "flow/scalar_ops.h"

namespace gfxasm::flow {

/// Finds the units and follows their jumps, with code once for each set of code addresses that it may yet jump to. So a
/// return goes only to the call that it came from.
Graph follow_jumps(const Code& code, const ScalarOps& ops);

}  // namespace gfxasm::flow
