#pragma once

#include "flow/graph.h"
#include "flow/scalar_ops.h"

namespace gfxasm::flow {

struct Pruned {
  Graph graph;
  /// True if the budget ran out, so that some nodes are merged.
  bool is_over_budget = false;
};

/// `whole`, with each node once for each set of facts that later branches depend on, and without the edges that those
/// facts rule out.
Pruned prune_by_compares(const Code& code, const Graph& whole, const ScalarOps& ops);

}  // namespace gfxasm::flow
