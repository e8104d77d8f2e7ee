#pragma once

#include "ide/hover.h"

namespace gfxasm {

/// The encoding of the instruction at the cursor. For a line that is expanded many times, the first of them.
std::optional<Hover> hover_instruction(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
