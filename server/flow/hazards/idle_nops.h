#pragma once

#include "flow/flow.h"

namespace gfxasm::flow::hazards {

/// The steps of the written `s_nop`s that could all be removed without any row of the tables being broken, ascending.
/// It leaves out those that may serve something that the tables do not know.
std::vector<Index> find_idle_nops(Flow& flow);

}  // namespace gfxasm::flow::hazards
