// The modifiers that have an entry for each operand, and the truth table of the bitwise instructions.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "isa/encoding_layouts.h"

namespace gfxasm::isa {

/// What each entry of `op_sel`, `op_sel_hi`, `neg_lo`, `neg_hi` or an MFMA's `neg` does to its operand.
std::vector<std::string> selector_clauses(const LaidOutInstruction& instruction, const PlacedField& field);

/// The function that `bitop3` selects, as a formula over the instruction's sources.
std::string truth_table_meaning(const LaidOutInstruction& instruction, std::uint64_t table);

}  // namespace gfxasm::isa
