// What the editors' encoding inspector shows.
#pragma once

#include <optional>

#include "ide/encoded_instruction.h"
#include "ide/snapshot.h"

namespace gfxasm {

enum class FieldUse : std::uint8_t { Opcode, Operand, Modifier, Reserved, Other };

std::string_view name_of(FieldUse use);

struct InspectedField {
  isa::Field field;
  FieldUse use = FieldUse::Other;
  /// The parts of the cursor's statement that it comes from.
  std::vector<TextRange> sources;
};

struct Inspection {
  EncodedInstruction instruction;
  /// In the cursor's file.
  TextRange statement;
  /// Which of the line's instructions this is, from 0, and how many there are.
  size_t expansion = 0;
  size_t expansion_count = 1;
  std::vector<InspectedField> fields;
  std::vector<std::string> notes;
};

/// Nothing if the cursor's line gives no instruction. An `expansion` past the last means the last.
std::optional<Inspection> inspect_line(Snapshot& snapshot, const Cursor& cursor, size_t expansion);

}  // namespace gfxasm
