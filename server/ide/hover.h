#pragma once

#include <optional>

#include "ide/page.h"
#include "ide/snapshot.h"

namespace gfxasm {

struct Hover {
  Page page;
  /// What it is about, in the cursor's file.
  TextRange range;
};

/// On the instruction, operand, macro call or directive there, whatever symbols it is written with.
std::optional<Hover> hover_statement(Snapshot& snapshot, const Cursor& cursor);

/// That, below what there is to say about the symbol, expression or macro at the cursor.
std::optional<Hover> hover_at(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
