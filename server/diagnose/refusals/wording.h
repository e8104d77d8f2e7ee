// The phrases that messages about refused lines share.
#pragma once

#include <string>

#include "diagnose/refusals/line.h"

namespace gfxasm::refusals {

/// In single quotes, and cut short if it is very long.
std::string quoted(std::string_view text);

/// The part as written, and the value behind it if that is not plain to see: "'v[tmp:tmp+1]' (v[5:6])".
std::string named(const Part& part);

/// "v5", "s[4:7]".
std::string register_text(RegisterFile file, std::int64_t first, std::int64_t count);

/// "VGPR", "SGPR", "AGPR" or "trap register".
std::string_view noun_of(RegisterFile file);

/// "src1 of 'v_add_f32'".
std::string slot_name(const Clause& clause, const isa::Operand& operand);

/// "0 to 4095 (12 bits)", "-2048 to 2047 (12 bits, signed)", "1 to 15", "only 1".
std::string range_text(isa::ValueRange range);

/// Sentences of the database as the end of a message: "; it does this; it needs 'that'". Empty if they are.
std::string as_clauses(std::string_view sentences);

/// `name` without the digits that end it. Names that share it, as `mrt9` and `mrt0` do, are no slips for each other.
std::string_view without_number(std::string_view name);

/// " (it is on gfx8 and gfx9)". Empty if `chips` is.
std::string where_it_is(const std::vector<const isa::Chip*>& chips);

}  // namespace gfxasm::refusals
