// What a hover says of a modifier or an operand. All text is plain, and model-written.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/constants.h"
#include "isa/target.h"

namespace gfxasm::isa {

/// What the modifier `name` does on `target`, in whole sentences; for `mnemonic`, if one is given and reads it in its
/// own way. Nothing if there is no such modifier on any target.
std::optional<std::string> describe_modifier(std::string_view name, const Target& target,
                                             std::string_view mnemonic = {});

/// What a named value such as "MATRIX_FMT_FP4" or "BUF_FMT_32_FLOAT" of the modifier `name` stands for, as a phrase.
std::optional<std::string> describe_modifier_value(std::string_view name, std::string_view value);

/// An instruction as LLVM prints it, with its bytes.
struct EncodedInstruction {
  Target target;
  std::string_view canonical_text;
  std::span<const std::uint8_t> bytes;
};

/// What the modifier `name` does in this instruction, a clause a line. It may have its default value and be missing
/// from the text. None if the instruction has no field for it, or the default says nothing.
std::vector<std::string> modifier_meaning(const EncodedInstruction& encoded, std::string_view name);

/// What an operand is in this instruction, a clause a line: the register and what is done to it, a constant's kind and
/// readings, or an immediate spelt out. `index` counts as in `OperandLink`.
std::vector<std::string> operand_meaning(const EncodedInstruction& encoded, size_t index);

/// Nothing unless the operand is an inline constant or a literal.
std::optional<Constant> operand_constant(const EncodedInstruction& encoded, size_t index);

}  // namespace gfxasm::isa
