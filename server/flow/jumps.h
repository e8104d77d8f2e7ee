#pragma once

#include "flow/graph.h"
#include "flow/scalar_ops.h"

namespace gfxasm::flow {

/// Whether the code after a choice among functions is held once for each of them (flow/callee_sets.h).
enum class Callees : std::uint8_t { Gathered, Apart };

struct Followed {
  Graph graph;
  /// True if a path may call one function here and another there, where the code always calls the same.
  bool mixes_callees = false;
};

/// Finds the units and follows their jumps, with code once for each set of code addresses that it may yet jump to. So a
/// return goes only to the call that it came from.
Followed follow_jumps(const Code& code, const ScalarOps& ops, Callees callees);

}  // namespace gfxasm::flow
