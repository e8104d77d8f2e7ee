// Pairs what the user wrote with the instruction as LLVM prints it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/text_range.h"
#include "ide/encoded_instruction.h"

namespace gfxasm {

enum class PartRole : std::uint8_t {
  Mnemonic,
  Operand,
  Modifier,
  /// The `::` of a pair, or text that answers to nothing in the canonical spelling.
  Other,
};

struct WrittenPart {
  /// In `EncodedInstruction::written`.
  TextRange range;
  PartRole role = PartRole::Other;
  /// That of its half of a pair, as written.
  std::string mnemonic;
  /// For an operand, as in `isa::OperandLink`.
  size_t operand = 0;
  /// It stands for all the canonical operands, as the counters of a wait do.
  bool is_all_operands = false;
  /// For a modifier, its name: "glc" for `noglc`, "offset" for `offset:0`.
  std::string modifier;
};

/// From left to right.
std::vector<WrittenPart> written_parts(const EncodedInstruction& instruction);

}  // namespace gfxasm
