#pragma once

#include "ide/encoded_instruction.h"
#include "isa/instructions.h"

namespace gfxasm {

/// The database's entry for a canonical operand, which counts as in `isa::OperandLink`, from the form that fits the
/// instruction best. Null if no form has that many operands.
const isa::Operand* listed_operand(const EncodedInstruction& instruction, size_t index);

}  // namespace gfxasm
