// Where instructions follow each other too closely.
#pragma once

#include "flow/flow.h"
#include "flow/hazards/breach.h"

namespace gfxasm::flow::hazards {

/// Every breach of `hazards` along the paths of `graph`, by step, and perhaps more than once. Each gap is taken to be
/// filled once it is found.
std::vector<Breach> find_breaches(Flow& flow, const Graph& graph, const isa::Hazards& hazards);

/// All that is missing before one step, at the most severe level that it breaks.
struct Gap {
  /// The breach that lacks the most.
  Breach worst;
  Remedy remedy;
};

struct Gaps {
  /// By step.
  std::vector<Gap> all;
  /// The first step where there were too many paths or findings; `no_index` if there is none.
  Index first_unchecked = no_index;
};

/// The warnings and infos on paths that can be run.
Gaps find_gaps(Flow& flow, const isa::Silicon& silicon);

}  // namespace gfxasm::flow::hazards
