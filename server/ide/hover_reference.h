#pragma once

#include "ide/hover.h"
#include "ide/reference_page.h"

namespace gfxasm {

/// The reference page for the word at the cursor. It goes by the text, so the line need not assemble or be reached.
std::optional<Hover> hover_reference(Snapshot& snapshot, const Cursor& cursor);

struct ReferenceAtCursor {
  Reference reference;
  TextRange word;
};

/// What that page is made from.
std::optional<ReferenceAtCursor> reference_at(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
