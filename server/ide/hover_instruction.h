#pragma once

#include "ide/hover.h"

namespace gfxasm {

/// The mnemonic, operand or modifier at the cursor, with the encoding of its instruction. For a line that is expanded
/// many times, the first of them that has such a part.
std::optional<Hover> hover_instruction(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
