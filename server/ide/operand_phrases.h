#pragma once

#include <string>

#include "isa/instructions.h"

namespace gfxasm {

/// What may be written for the operand, with `backticks` for code: "VGPR, SGPR or inline constant".
std::string what_fits(const isa::Operand& operand);

/// "written", "f32", "read and written, f32"; empty for a source of no known type.
std::string role_and_type(const isa::Operand& operand);

/// "v_add_f32 vdst, src0, src1".
std::string syntax_of(std::string_view mnemonic, const isa::Form& form);

}  // namespace gfxasm
