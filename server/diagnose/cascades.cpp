#include "diagnose/cascades.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"

namespace gfxasm {

namespace {

/// From `opening` to the end of the directive that closes its block.
Span block_from(const Program& program, Span opening, bool (*opens)(std::string_view),
                bool (*closes)(std::string_view)) {
  const std::string_view text = program.buffer_text(opening.buffer);
  Span block = opening;
  int depth = 0;
  for_each_statement(text, opening.range.begin, [&](const StatementExtent& line) {
    const std::string name = lower_case(word_from(text, line.range.begin).in(text));
    depth += opens(name) ? 1 : closes(name) ? -1 : 0;
    if (depth == 0) block.range.end = line.range.end;
    return depth > 0;
  });
  return block;
}

bool opens_body(std::string_view name) {
  return name == ".macro" || name == ".rep" || name == ".rept" || name == ".irp" || name == ".irpc";
}

bool closes_body(std::string_view name) {
  return name == ".endm" || name == ".endmacro" || name == ".endr";
}

bool opens_conditional(std::string_view name) {
  return name.starts_with(".if");
}

}  // namespace

bool Cascades::lies_in_failed_block(const Fault& fault) const {
  for (Span span = fault.statement; span; span = inquiry_.program.buffers[span.buffer].call) {
    if (failed_body_.contains(span) || (fault.kind == FaultKind::RequestedError && failed_conditional_.contains(span)))
      return true;
  }
  return false;
}

void Cascades::note_failed_block(const Fault& fault) {
  const Program& program = inquiry_.program;
  const std::string_view statement = program.text(fault.statement);
  const std::string name = lower_case(word_from(statement, 0).in(statement));
  if (fault.kind != FaultKind::Statement) return;
  if (opens_body(name) && !failed_body_.contains(fault.statement))
    failed_body_ = block_from(program, fault.statement, opens_body, closes_body);
  if (opens_conditional(name) && !failed_conditional_.contains(fault.statement)) {
    failed_conditional_ =
        block_from(program, fault.statement, opens_conditional, [](std::string_view word) { return word == ".endif"; });
  }
}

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
  if (!lacks_definitions_ && lost_names_.empty()) return false;
  return std::ranges::any_of(inquiry_.uses.uses_in(fault.statement),
                             [&](const SymbolUse* use) { return is_lost(*use, 0); });
}

/// True if the symbol has no value here because its definition, or one that it was computed from, failed.
bool Cascades::is_lost(const SymbolUse& use, int depth) {
  constexpr int longest_chain = 8;
  const Program& program = inquiry_.program;
  if (use.role != UseRole::Expression || use.state == UseState::Value) return false;
  if (use.definition == no_index) return lacks_definitions_ || lost_names_.contains(program.symbol_name(use.symbol));
  const SymbolDefinition& definition = program.definitions[use.definition];
  if (definition.kind == DefinitionKind::Label) return false;
  if (lacks_definitions_ || depth == longest_chain) return lacks_definitions_;
  const Span rest{definition.span.buffer,
                  scan_statement(program.buffer_text(definition.span.buffer), definition.span.range.end).range};
  return std::ranges::any_of(inquiry_.uses.uses_in(rest),
                             [&](const SymbolUse* inner) { return is_lost(*inner, depth + 1); });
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
      !failed_statements_.insert(fault.statement).second && fault.kind != FaultKind::UnclosedBlock;
  const bool follows = is_second_on_statement || lies_in_failed_block(fault) ||
                       (fault.kind != FaultKind::UnclosedBlock && lacks_name(fault));
  note_lost_names(fault);
  note_failed_block(fault);
  return follows;
}

}  // namespace gfxasm
