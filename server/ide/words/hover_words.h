#pragma once

#include "ide/hover.h"

namespace gfxasm {

/// The instruction that the word at the cursor is a part of; elsewhere in the directive, its first.
std::optional<Hover> hover_words(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
