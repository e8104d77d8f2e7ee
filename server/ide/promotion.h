#pragma once

#include <optional>

#include "ide/encoded_instruction.h"

namespace gfxasm {

/// Why the assembler chose VOP3 for an instruction that also has a 4-byte form. Nothing if it did not, or if the user
/// asked for VOP3 with `_e64`.
std::optional<Text> explain_promotion(const EncodedInstruction& instruction);

}  // namespace gfxasm
