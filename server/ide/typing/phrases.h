// Short words for what an operand or a modifier takes.
#pragma once

#include <string>

#include "isa/modifiers.h"
#include "isa/operands.h"

namespace gfxasm::typing {

/// "0..4095".
std::string phrase_of(const isa::ValueRange& range);

/// "glc", "offset:0..4095", "op_sel:[n,n,n]", "scope:NAME".
std::string pattern_of(const isa::Modifier& modifier);

/// "Reads 2 VGPRs from an even one, 2 SGPRs or an inline constant (f64)."
std::string sentence_on(const isa::Operand& operand);

}  // namespace gfxasm::typing
