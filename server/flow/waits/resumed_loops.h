// A kernel may issue a load, jump back into its pipelined main loop, and use the load once the loop has ended again.
// The loop's counted waits cover the load after some rounds, and the host never launches a problem that has fewer. The
// code does not show that, so such a clash is a doubt.
#pragma once

#include "flow/waits/missing_waits.h"

namespace gfxasm::flow::waits {

/// False if the operation and the step are so near that no loop can lie between. The next question takes a search of
/// the graph, and this one does not.
bool may_span_loop(Flow& flow, const Clash& clash);

/// True if every path from the operation to the step takes a computed jump, and leaves a loop that would complete the
/// operation by counting.
bool spans_resumed_loop(Flow& flow, const Clash& clash);

}  // namespace gfxasm::flow::waits
