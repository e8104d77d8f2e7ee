#pragma once

#include <vector>

#include "program/program.h"
#include "syntax/document.h"

namespace gfxasm {

/// The lines of `file` in branches of conditionals that the assembler reached and never took: in a macro, those that no
/// expansion runs. `document` is the tree of `file`. The ranges are in order and do not overlap.
std::vector<TextRange> inactive_code(const Program& program, const SourceFile& file, const syntax::Document& document);

}  // namespace gfxasm
