// The rules that join one operand to the others, which the ISA database does not record.
#pragma once

#include "ide/typing/typed_instruction.h"

namespace gfxasm::typing {

/// True if `candidate` fits the operand `index` of `reading`, and nothing else on the line rules it out: the constant
/// bus, a second literal, the banks of a VOPD pair, a width or a half that a modifier sets, or matrices that overlap.
bool can_stand_at(const WrittenOperand& candidate, size_t index, const Reading& reading, const TypedInstruction& typed,
                  const isa::Target& target);

}  // namespace gfxasm::typing
