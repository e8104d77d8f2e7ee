#pragma once

#include <vector>

#include "program/assembler.h"

namespace gfxasm {

/// Those of `chips` whose generation best reads the words in a listing's comments as the mnemonics beside them. All of
/// them if the text has no such words, or no generation reads most of them so.
std::vector<const isa::Chip*> chips_that_read_listing(std::string_view text, std::vector<const isa::Chip*> chips,
                                                      Assembler& assembler);

}  // namespace gfxasm
