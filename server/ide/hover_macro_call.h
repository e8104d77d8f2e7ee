#pragma once

#include "ide/hover.h"

namespace gfxasm {

/// What the macro call at the cursor emits, through any macros that it calls in turn.
std::optional<Hover> hover_macro_call(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
