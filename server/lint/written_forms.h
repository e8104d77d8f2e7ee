// For rules that judge an instruction by its own text, which they then do once for all statements that share a form.
#pragma once

#include <optional>
#include <vector>

#include "diagnose/finding.h"

namespace gfxasm {

/// `name:value`.
struct WrittenModifier {
  std::string_view name;
  TextRange whole;
  TextRange value;
};

/// The first statement that assembled to a form. Ranges count from its start.
struct WrittenForm {
  Span statement;
  const Form* form = nullptr;
  std::string_view text;
  /// Modifiers too.
  std::span<const Operand> operands;

  std::string_view mnemonic() const;
  Span place_of(TextRange range) const { return {statement.buffer, range.shifted(statement.range.begin)}; }
  /// Nothing if `operand` is no modifier with a value.
  std::optional<WrittenModifier> modifier_in(const Operand& operand) const;
  std::optional<WrittenModifier> find_modifier(std::string_view name) const;
  Finding finding_at(TextRange range, std::string message) const {
    return {.place = place_of(range), .statement = statement, .message = std::move(message)};
  }
};

std::vector<WrittenForm> written_forms(const Program& program);

/// `findings`, which are on written forms, and their copies for the other statements of those forms.
std::vector<Finding> on_every_statement(const Program& program, const std::vector<Finding>& findings);

}  // namespace gfxasm
