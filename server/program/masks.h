// Some files are assembly with other things mixed in. The assembler reads a copy in which those are overwritten, byte
// for byte, so that every offset means the same in both. A run for an object reads the file as it is.
#pragma once

#include "base/source_file.h"

namespace gfxasm {

/// `file` itself, unless it is a listing (program/listing.h) or needs the C preprocessor (program/preprocessor.h).
SourcePtr with_masks(const SourcePtr& file);

/// Overwrites `range` with spaces, but for its line ends.
void blank_out(std::string& text, TextRange range);

}  // namespace gfxasm
