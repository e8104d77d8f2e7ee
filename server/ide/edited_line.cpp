#include "ide/edited_line.h"

#include <algorithm>

#include "base/lexical.h"
#include "base/numeric_labels.h"
#include "base/strings.h"
#include "ide/navigation/name_index.h"
#include "program/assembly_order.h"
#include "program/trial.h"

namespace gfxasm {
namespace {

/// Whole blocks are compared first, which `memcmp` does many times as fast as `std::mismatch`.
size_t common_prefix_size(std::string_view left, std::string_view right) {
  constexpr size_t block = 4096;
  size_t size = 0;
  while (size + block <= std::min(left.size(), right.size()) && left.substr(size, block) == right.substr(size, block))
    size += block;
  return std::ranges::mismatch(left.substr(size), right.substr(size)).in1 - left.begin();
}

bool was_instruction(const Program& program, Span statement) {
  const Instruction* const instruction = instruction_around(program, statement);
  return (instruction != nullptr && instruction->span == statement) ||
         std::ranges::any_of(program.faults, [&](const Fault& fault) {
           return fault.kind == FaultKind::Instruction && fault.statement == statement;
         });
}

/// False if the statement names a symbol that is no number at `place`, such as a label.
bool define_symbols_of(const Program& program, std::string_view statement, Span place, Settings& settings) {
  SymbolIndex symbols(program);
  settings.defines.clear();
  settings.define_order.clear();
  for (Offset at = word_from(statement, 0).end; at < statement.size();) {
    const TextRange range = word_from(statement, at);
    const std::string_view word = range.in(statement);
    at = std::max(range.end, at + 1);
    if (is_numeric_label_reference(word) || word.starts_with(".amdgcn")) return false;
    if (word.empty() || is_digit(word[0]) || !symbols.find(word)) continue;
    const SymbolDefinition* const definition = symbols.definition_at(word, place);
    if (definition == nullptr || definition->kind != DefinitionKind::Constant) return false;
    settings.defines[std::string(word)] = definition->value;
  }
  return true;
}

/// A guess has other chips to ask, masked text is not what the user typed, and comments may turn rules off.
bool stands_on_plain_ground(const Analysis& analysis) {
  return analysis.program != nullptr && analysis.program->extent == Extent::Whole && analysis.fragment == nullptr &&
         !analysis.settings.is_target_guessed() && analysis.program->buffer_text(0) == analysis.file->text() &&
         std::ranges::none_of(analysis.diagnostics, &Diagnostic::leaves_code_unchecked) &&
         last_place_of(analysis.file->text(), {"off[", "ignore["}) == std::string_view::npos;
}

}  // namespace

std::optional<EditedLine> find_edited_line(Snapshot& snapshot, const SourceFile& now) {
  const Analysis& analysis = snapshot.analysis();
  const std::string_view before = analysis.file->text();
  const std::string_view after = now.text();
  const std::uint32_t number = analysis.file->line_of(common_prefix_size(before, after));
  const TextRange old_line = analysis.file->line_range(number);
  const std::string_view rest = before.substr(old_line.end);
  if (after.size() < old_line.begin + rest.size() || !after.ends_with(rest)) return std::nullopt;
  const std::string_view line = after.substr(old_line.begin, after.size() - rest.size() - old_line.begin);
  if (!stands_on_plain_ground(analysis) || std::ranges::any_of(line, is_line_end) || contains(line, "gfxasm:"))
    return std::nullopt;

  const Program& program = snapshot.program();
  const StatementExtent old_statement = scan_statement(before, old_line.begin);
  const Span place{0, old_statement.range};
  const std::string_view statement = scan_statement(line, 0).range.in(line);
  if (old_statement.comment.end != old_line.end || !was_instruction(program, place) || !is_lone_instruction(line) ||
      snapshot.names().has_macro(word_from(statement, 0).in(statement))) {
    return std::nullopt;
  }
  EditedLine edited{number, make_source(now.path(), std::string(line)), analysis.settings};
  edited.settings.targets = {{program.target}, SettingSource::Option};
  edited.settings.wave_size = {program.target.wave_size, SettingSource::Option};
  if (!define_symbols_of(program, statement, place, edited.settings)) return std::nullopt;
  return edited;
}

}  // namespace gfxasm
