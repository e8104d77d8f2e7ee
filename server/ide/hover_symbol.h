#pragma once

#include "ide/hover.h"

namespace gfxasm {

/// On a symbol, a macro's parameter or an expression: the values that it takes at that line, the register that it
/// names, and where it is defined, with the comment there. On a macro's name: its parameters and comment.
std::optional<Hover> hover_symbol(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
