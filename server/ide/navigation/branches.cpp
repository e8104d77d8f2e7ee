#include "ide/navigation/branches.h"

#include <algorithm>
#include <array>

#include "base/lexical.h"
#include "ide/navigation/readings.h"

namespace gfxasm::navigation {
namespace {

constexpr std::int64_t word_bytes = 4;

/// These hold a signed count of words, from the next instruction, in their low 16 bits.
bool has_relative_target(std::string_view opcode) {
  static constexpr std::array<std::string_view, 4> stems{"S_BRANCH", "S_CBRANCH_", "S_CALL_", "S_SUBVECTOR_LOOP_"};
  return std::ranges::any_of(stems, [&](std::string_view stem) { return opcode.starts_with(stem); }) &&
         !opcode.starts_with("S_CBRANCH_JOIN") && !opcode.starts_with("S_CBRANCH_G_FORK");
}

std::vector<FileRange> assembled_labels_of(Snapshot& snapshot, const FileRange& reference, std::string_view number) {
  const std::optional<Index> symbol = snapshot.names().find_symbol(number);
  if (!symbol) return {};
  const std::span<const Index> definitions = snapshot.names().definitions_of(*symbol);
  std::vector<FileRange> labels;
  for (const Span reading : snapshot.names().readings(reference)) {
    Index label = snapshot.names().definition_in_force(*symbol, reading);
    if (reference.text().ends_with('f')) {
      const auto next = label == no_index ? definitions.begin() : std::ranges::upper_bound(definitions, label);
      label = next == definitions.end() ? no_index : *next;
    }
    if (label == no_index) continue;
    const FileRange place = snapshot.origins().typed(snapshot.program().definitions[label].span);
    if (std::ranges::count(labels, place) == 0) labels.push_back(place);
  }
  return labels;
}

}  // namespace

std::optional<Branch> branch_of(const Program& program, const Instruction& instruction) {
  const Form& form = program.form_of(instruction);
  if (program.extent != Extent::Whole || form.awaits_address || form.operands.count == 0 ||
      !has_relative_target(program.string(form.opcode))) {
    return std::nullopt;
  }
  const auto words = static_cast<std::int16_t>(form.byte_storage[0] | form.byte_storage[1] << 8);
  const std::int64_t target = instruction.address.offset_bytes + word_bytes * (1 + words);
  return Branch{{instruction.span.buffer, program.operands_of(form).back().range.shifted(instruction.span.range.begin)},
                {instruction.address.section, static_cast<std::uint32_t>(target)}};
}

bool is_numeric(Snapshot& snapshot, const Branch& branch) {
  return snapshot.names().value_of(branch.operand).has_value();
}

std::vector<Branch> numeric_branches_at(Snapshot& snapshot, const Cursor& cursor) {
  std::vector<Branch> branches;
  if (!snapshot.has_program()) return branches;
  for (const Instruction& instruction : snapshot.program().instructions) {
    const std::optional<Branch> branch = branch_of(snapshot.program(), instruction);
    if (!branch) continue;
    const FileRange place = snapshot.origins().typed(branch->operand);
    if (place.file == cursor.file && place.range.touches(cursor.offset) && is_numeric(snapshot, *branch))
      branches.push_back(*branch);
  }
  return branches;
}

AddressIndex::AddressIndex(const Program& program) {
  for (const Instruction& instruction : program.instructions)
    statements_.push_back({instruction.address, 1, instruction.span});
  for (const CodeData& data : program.code_data) statements_.push_back({data.address, data.bytes.count, data.span});
  std::ranges::stable_sort(statements_, {}, &Entry::address);
  for (const SymbolDefinition& definition : program.definitions) {
    const std::string_view name = program.symbol_name(definition.symbol);
    if (definition.kind == DefinitionKind::Label && !name.empty() && !is_digit(name[0]))
      labels_.emplace(definition.address, name);
  }
}

Span AddressIndex::statement_at(Address address) const {
  const auto after = std::ranges::upper_bound(statements_, address, {}, &Entry::address);
  if (after == statements_.begin()) return {};
  const Entry& entry = *(after - 1);
  const bool holds =
      entry.address.section == address.section && address.offset_bytes - entry.address.offset_bytes < entry.size_bytes;
  return holds ? entry.statement : Span{};
}

std::string_view AddressIndex::label_at(Address address) const {
  const auto found = labels_.find(address);
  return found == labels_.end() ? std::string_view() : found->second;
}

std::vector<FileRange> tokens_spelled(Snapshot& snapshot, const SourcePtr& file, std::string_view spelling,
                                      syntax::TokenKind kind) {
  const std::string_view text = file->text();
  std::vector<FileRange> places;
  for (const TextRange range : places_of(spelling, text)) {
    // Spares parsing each line that holds the number.
    if (kind == syntax::TokenKind::NumericLabel && !text.substr(skip_blanks(text, range.end)).starts_with(':'))
      continue;
    if (word_around(text, range.begin) != range) continue;
    const std::optional<syntax::Token> token = snapshot.names().excerpt_at(file, range.begin).token_at(range.begin);
    if (token && token->kind == kind) places.push_back({file, range});
  }
  return places;
}

std::vector<FileRange> numeric_labels_of(Snapshot& snapshot, const FileRange& reference) {
  const std::string_view number = reference.text().substr(0, reference.range.size() - 1);
  if (std::vector<FileRange> labels = assembled_labels_of(snapshot, reference, number); !labels.empty()) return labels;
  const std::vector<FileRange> written =
      tokens_spelled(snapshot, reference.file, number, syntax::TokenKind::NumericLabel);
  const auto next = std::ranges::upper_bound(written, reference, is_earlier);
  if (reference.text().ends_with('f')) return next == written.end() ? std::vector<FileRange>() : std::vector{*next};
  return next == written.begin() ? std::vector<FileRange>() : std::vector{*(next - 1)};
}

}  // namespace gfxasm::navigation
