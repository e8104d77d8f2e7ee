#pragma once

#include "diagnose/finding.h"

namespace gfxasm {

/// If the statement of `finding` holds a character that no assembler reads, outside its strings and comments, makes
/// that the cause and returns true. The fix mends every such character of the statement.
bool explain_stray_character(const Program& program, Finding& finding);

}  // namespace gfxasm
