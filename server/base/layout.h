// What new text must copy from a file to look at home there.
#pragma once

#include <string>
#include <string_view>

#include "base/source_file.h"

namespace gfxasm {

/// The blanks that start the line at `offset`.
std::string_view indentation_at(std::string_view text, Offset offset);
std::string_view indentation_at(const SourceFile& file, Offset offset);

/// What ends the line at `offset`, or the one before if it is the last. "\n" in a file of one line.
std::string_view line_end_at(std::string_view text, Offset offset);
std::string_view line_end_at(const SourceFile& file, Offset offset);

/// The line end and the indentation that start another line like the one at `offset`.
std::string line_break_at(std::string_view text, Offset offset);

}  // namespace gfxasm
