// Names to try. Most are read from LLVM's own tables, which are linked into this program.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "probe/assembler.h"

namespace gfxasm::probe {

/// The mnemonics and aliases that the parser does not call unknown or unsupported on the assembler's target.
std::set<std::string> mnemonics_of(Assembler& assembler);

/// A name of a pseudo-instruction that LLVM takes as an alias by accident, such as `v_ceil_f16_fake16`.
bool is_internal_name(std::string_view name);

/// LLVM's strings that are one word and start with `prefix`.
std::set<std::string> strings_starting_with(std::string_view prefix);

}  // namespace gfxasm::probe
