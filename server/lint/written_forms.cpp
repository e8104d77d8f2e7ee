#include "lint/written_forms.h"

#include <map>

#include "base/lexical.h"
#include "program/assembly_order.h"

namespace gfxasm {
namespace {

Finding moved_to(Finding finding, Span statement) {
  const Span from = finding.statement;
  const auto move = [&](Span& span) {
    if (from.contains(span)) span = {statement.buffer, span.range.shifted(statement.range.begin - from.range.begin)};
  };
  move(finding.place);
  move(finding.statement);
  for (SpanNote& note : finding.notes) move(note.place);
  for (SpanFix& fix : finding.fixes) {
    for (SpanEdit& edit : fix.edits) move(edit.place);
  }
  return finding;
}

}  // namespace

std::string_view WrittenForm::mnemonic() const {
  return word_from(text, 0).in(text);
}

std::optional<WrittenModifier> WrittenForm::modifier_in(const Operand& operand) const {
  if (operand.registers.file != RegisterFile::None) return std::nullopt;
  const TextRange name = word_from(text, operand.range.begin);
  const Offset colon = skip_blanks(text, name.end);
  if (name.empty() || colon >= operand.range.end || text[colon] != ':') return std::nullopt;
  const Offset value = std::min(skip_blanks(text, colon + 1), operand.range.end);
  return WrittenModifier{name.in(text), operand.range, {value, operand.range.end}};
}

std::optional<WrittenModifier> WrittenForm::find_modifier(std::string_view name) const {
  for (const Operand& operand : operands) {
    if (const auto modifier = modifier_in(operand); modifier && modifier->name == name) return modifier;
  }
  return std::nullopt;
}

std::vector<WrittenForm> written_forms(const Program& program) {
  std::vector<WrittenForm> forms;
  forms.reserve(program.forms.size());
  // Forms are numbered in the order in which they first occur.
  Index next = 0;
  for (const Instruction& instruction : program.instructions) {
    if (instruction.form < next) continue;
    next = instruction.form + 1;
    const Form& form = program.form_of(instruction);
    forms.push_back({instruction.span, &form, program.text(instruction.span), program.operands_of(form)});
  }
  return forms;
}

std::vector<Finding> on_every_statement(const Program& program, const std::vector<Finding>& findings) {
  std::multimap<Index, const Finding*> by_form;
  for (const Finding& finding : findings) {
    if (const Instruction* const instruction = instruction_around(program, finding.statement))
      by_form.emplace(instruction->form, &finding);
  }
  std::vector<Finding> all;
  if (by_form.empty()) return all;
  for (const Instruction& instruction : program.instructions) {
    const auto [begin, end] = by_form.equal_range(instruction.form);
    for (auto entry = begin; entry != end; ++entry) all.push_back(moved_to(*entry->second, instruction.span));
  }
  return all;
}

}  // namespace gfxasm
