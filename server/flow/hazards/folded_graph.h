#pragma once

#include "flow/flow.h"

namespace gfxasm::flow::hazards {

/// The flow's graph with a function's code once in each unit, not once for each call. It has all the same paths, and
/// some that return to another call. It is often much smaller, and few hazards last through a whole function.
class FoldedGraph {
 public:
  explicit FoldedGraph(Flow& flow);

  const Graph& graph() const { return graph_; }

 private:
  Graph graph_;
};

}  // namespace gfxasm::flow::hazards
