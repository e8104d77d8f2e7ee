// Reads the fields that hold operands: registers, inline constants and literals.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "isa/constants.h"
#include "isa/encoding_layouts.h"

namespace gfxasm::isa {

/// True if `field` lists `subject` and has its bit set.
bool acts_on(const PlacedField& field, std::string_view subject);

/// True if `field` is a source whose value is in the literal.
bool announces_literal(const LaidOutInstruction& instruction, const PlacedField& field);

/// The constant that a source or the literal holds; nothing for a register.
std::optional<Constant> constant_in(const LaidOutInstruction& instruction, const PlacedField& field);

/// "v[4:7]", "inline constant 1.0", "literal follows". The first register comes from the bits, and only the number of
/// registers from the text.
std::string register_meaning(const LaidOutInstruction& instruction, const PlacedField& field);

}  // namespace gfxasm::isa
