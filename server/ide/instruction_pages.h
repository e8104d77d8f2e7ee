// What a hover says of each part of an instruction that assembles.
#pragma once

#include "ide/encoded_instruction.h"
#include "ide/written_parts.h"

namespace gfxasm {

/// The caller may put remarks of its own between the two.
struct InstructionPage {
  /// What the part means, and the instruction's encoding.
  Page lead;
  /// The fields and the reference.
  Page rest;
};

/// `word` is the name under the cursor, such as `HW_REG_MODE` within an operand. It may be empty.
InstructionPage page_of_part(const EncodedInstruction& instruction, const WrittenPart& part, std::string_view word);

}  // namespace gfxasm
