#pragma once

#include <string>

#include "isa/instructions.h"

namespace gfxasm {

/// What may be written for the operand, with `backticks` for code: "VGPR, SGPR or inline constant".
std::string what_fits(const isa::Operand& operand);

/// "written", "lane mask", "optional" or several of them; empty for a plain source.
std::string role_of(const isa::Operand& operand);

/// What a memory instruction uses the operand for, as a phrase. Empty for other operands.
std::string_view purpose_of(const isa::Operand& operand, std::string_view mnemonic);

/// "v_add_f32 vdst, src0, src1".
std::string syntax_of(std::string_view mnemonic, const isa::Form& form);

}  // namespace gfxasm
