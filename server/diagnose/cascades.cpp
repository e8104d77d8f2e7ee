#include "diagnose/cascades.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {

bool Cascades::lacks_name(const Fault& fault) {
  const Program& program = inquiry_.program;
  const std::string_view statement = program.text(fault.statement);
  const std::string_view name = word_from(statement, 0).in(statement);
  const std::string_view message = program.string(fault.message);
  const bool looks_like_instruction = std::ranges::any_of(
      std::initializer_list<std::string_view>{"v_", "s_", "ds_", "buffer_", "global_", "flat_", "scratch_", "image_"},
      [&](std::string_view prefix) { return equal_ignoring_case(name.substr(0, prefix.size()), prefix); });
  const bool may_be_macro_call = message.starts_with("invalid instruction") || message == "unknown directive" ||
                                 (fault.kind == FaultKind::Instruction && !looks_like_instruction);
  if (lost_names_.contains(name) || (lacks_definitions_ && may_be_macro_call)) return true;
  return std::ranges::any_of(inquiry_.uses.uses_in(fault.statement), [&](const SymbolUse* use) {
    if (use->role != UseRole::Expression || use->state == UseState::Value) return false;
    const bool is_label =
        use->definition != no_index && program.definitions[use->definition].kind == DefinitionKind::Label;
    return (lacks_definitions_ && !is_label) || lost_names_.contains(program.symbol_name(use->symbol));
  });
}

void Cascades::note_lost_names(const Fault& fault) {
  const std::string_view statement = inquiry_.program.text(fault.statement);
  const TextRange first = word_from(statement, 0);
  const Offset next = skip_blanks(statement, first.end);
  const std::string name = lower_case(first.in(statement));
  if (statement.substr(next).starts_with('=')) lost_names_.insert(first.in(statement));
  if (name == ".set" || name == ".equ" || name == ".equiv" || name == ".macro") {
    lost_names_.insert(word_from(statement, next).in(statement));
  }
  lost_names_.erase("");
  if (fault.kind == FaultKind::Include) lacks_definitions_ = true;
}

bool Cascades::follows_from_earlier(const Fault& fault) {
  if (!fault.statement || !fault.is_error()) return false;
  const bool is_second_on_statement =
      std::exchange(previous_statement_, fault.statement) == fault.statement && fault.kind != FaultKind::UnclosedBlock;
  const bool follows = is_second_on_statement || (fault.kind != FaultKind::UnclosedBlock && lacks_name(fault));
  note_lost_names(fault);
  return follows;
}

}  // namespace gfxasm
