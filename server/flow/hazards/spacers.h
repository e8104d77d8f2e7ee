#pragma once

#include "flow/flow.h"

namespace gfxasm::flow::hazards {

/// Takes from the ascending `steps` those that stand between the two ends of a hazard which would be breached if all of
/// them went. It reads the code around each in the order of addresses, and follows no jump.
void remove_spacers(Flow& flow, std::vector<Index>& steps);

}  // namespace gfxasm::flow::hazards
