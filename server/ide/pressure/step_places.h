// Between the steps of the control flow and the lines that the user sees.
#pragma once

#include "ide/snapshot.h"

namespace gfxasm {

/// Where `span` is written, or the outermost macro call that gave it. The start of the main file if it has no buffer.
FileRange outermost_place(Snapshot& snapshot, Span span);

/// On one line: as it is written, or as LLVM prints it if it is written as data.
std::string text_of_step(Snapshot& snapshot, Index step);

/// For each time that the assembler read the cursor's line, the first step from there on.
std::vector<Index> steps_from_line(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
