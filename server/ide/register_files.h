// The files whose registers go by number.
#pragma once

#include <string_view>

#include "isa/target.h"
#include "program/register.h"

namespace gfxasm {

/// For "v", "s", "a", "acc" and "ttmp"; otherwise `None`.
RegisterFile file_with_prefix(std::string_view prefix);

/// How many of its registers may be named; 0 for any other file.
int size_of_file(const isa::Target& target, RegisterFile file);

}  // namespace gfxasm
