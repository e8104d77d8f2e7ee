// Finds a line that assembles to a given opcode: the printer proposes, and the parser confirms.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "probe/assembler.h"

namespace gfxasm::probe {

struct Example {
  const Opcode* opcode = nullptr;
  /// With the required modifiers only.
  Line line;
  std::string bytes;
  /// What the line was printed from.
  std::vector<SlotValue> values;
  /// For each operand of the line, the slots that it shows: none for a fixed word, several for a list.
  std::vector<std::vector<size_t>> operand_slots;
};

/// None if the target lacks the opcode. A VOPD opcode gives one for each half that is paired with a move.
std::vector<Example> find_examples(Assembler& assembler, const Opcode& opcode);

}  // namespace gfxasm::probe
