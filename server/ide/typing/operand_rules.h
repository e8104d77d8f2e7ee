// The rules that join one operand to the others, which the ISA database does not record.
#pragma once

#include "ide/typing/typed_instruction.h"

namespace gfxasm::typing {

/// True if `candidate` fits the operand `index` of `reading`, and nothing else on the line rules it out: the constant
/// bus, a second literal, the banks of a VOPD pair, a width that a modifier sets, or matrices that overlap.
bool can_stand_at(const WrittenOperand& candidate, size_t index, const Reading& reading, const TypedInstruction& typed,
                  const isa::Target& target);

/// The width that the modifier's value gives to the operand that it resizes; 0 if that is not known.
int bits_for_value(const isa::Modifier& modifier, std::string_view value);

}  // namespace gfxasm::typing
