// Which forms of an instruction a half-typed line may still become.
#pragma once

#include <string_view>
#include <vector>

#include "ide/typing/scope.h"
#include "ide/typing/written_operand.h"
#include "isa/instructions.h"

namespace gfxasm::typing {

struct WrittenModifier {
  /// "glc" also for `noglc`.
  std::string_view name;
  std::string_view value;
  bool is_before_cursor = false;
};

/// A form, with or without each of its optional operands.
struct Reading {
  const isa::Form* form = nullptr;
  std::vector<const isa::Operand*> operands;
};

/// It points into the statement that it was read from.
struct TypedInstruction {
  isa::ResolvedMnemonic mnemonic;
  /// The one at the cursor is `Unknown`.
  std::vector<WrittenOperand> operands;
  /// Without the one at the cursor.
  std::vector<WrittenModifier> modifiers;
  /// In `operands`; empty if the cursor is where modifiers go.
  std::optional<size_t> cursor_operand;
  /// Those that suit the rest of the line best, so that a mistake elsewhere on it does not leave none.
  std::vector<Reading> readings;
  /// The other half of a VOPD pair, if it is there; at most one.
  std::vector<TypedInstruction> other_half;

  /// Null if there is none.
  const WrittenModifier* find_modifier(std::string_view name) const;
  /// True if neither `modifier`, which `form` requires, nor another of its group is written.
  bool lacks(const isa::Modifier& modifier, const isa::Form& form) const;
  bool lacks_modifier_of(const isa::Form& form) const;
};

/// The instruction or the half of a pair at the cursor. It has no readings if the target has no such instruction.
TypedInstruction instruction_at_cursor(const TypedLine& line, const Scope& scope);

/// The forms that may stand where the cursor's statement does: in that half of a pair, and under the true16 setting.
std::vector<const isa::Form*> usable_forms(std::vector<const isa::Form*> forms, const TypedLine& line,
                                           const TypedInstruction& typed, const Scope& scope);

/// With every operand.
Reading whole_reading(const isa::Form& form);

}  // namespace gfxasm::typing
