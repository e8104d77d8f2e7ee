#include "ide/inspection.h"

#include <algorithm>
#include <array>

#include "ide/cursor_line.h"
#include "ide/promotion.h"
#include "ide/written_parts.h"

namespace gfxasm {
namespace {

FieldUse use_of_field(const isa::Field& field) {
  if (field.name == "reserved") return FieldUse::Reserved;
  if (field.name == "encoding" || field.name.starts_with("opcode")) return FieldUse::Opcode;
  if (!field.modifiers.empty()) return FieldUse::Modifier;
  return field.operands.empty() ? FieldUse::Other : FieldUse::Operand;
}

/// Each half of a pair has its own opcode.
bool is_set_by(const isa::Field& field, const WrittenPart& part, bool is_first_part) {
  if (part.role == PartRole::Mnemonic)
    return use_of_field(field) == FieldUse::Opcode && field.name != (is_first_part ? "opcodey" : "opcodex");
  if (part.role == PartRole::Modifier) return std::ranges::count(field.modifiers, part.modifier) > 0;
  return part.role == PartRole::Operand && std::ranges::any_of(field.operands, [&](const isa::OperandLink& link) {
           return part.is_all_operands || link.index == part.operand;
         });
}

/// Where `span` is written in `statement`: itself, or else the arguments that were put into it.
void add_sources(Origins& origins, Span span, const FileRange& statement, std::vector<TextRange>& sources) {
  const FileRange written = origins.written(span);
  if (written.file == statement.file && statement.range.contains(written.range)) {
    if (!written.range.empty() && std::ranges::count(sources, written.range) == 0) sources.push_back(written.range);
  } else if (origins.is_expanded(span)) {
    for (const Substitution& substitution : origins.substitutions_in(span)) {
      if (substitution.argument) add_sources(origins, substitution.argument, statement, sources);
    }
    // A repetition's body may itself be the expansion of a macro.
    add_sources(origins, origins.in_body(span), statement, sources);
  }
}

}  // namespace

std::string_view name_of(FieldUse use) {
  static constexpr std::array<std::string_view, 5> names{"opcode", "operand", "modifier", "reserved", "other"};
  return names.at(static_cast<size_t>(use));
}

std::optional<Inspection> inspect_line(Snapshot& snapshot, const Cursor& cursor, size_t expansion) {
  const std::vector<const Instruction*> instructions = instructions_on_line(snapshot, cursor);
  if (instructions.empty()) return std::nullopt;
  expansion = std::min(expansion, instructions.size() - 1);
  const Span span = instructions[expansion]->span;
  Inspection inspection{encoded_from(snapshot.program(), *instructions[expansion]), statement_on_line(cursor),
                        expansion, instructions.size()};
  const std::vector<WrittenPart> parts = written_parts(inspection.instruction);
  for (const isa::Field& field : fields_of(inspection.instruction)) {
    InspectedField& inspected = inspection.fields.emplace_back(InspectedField{field, use_of_field(field)});
    for (const WrittenPart& part : parts) {
      if (!is_set_by(field, part, &part == parts.data())) continue;
      add_sources(snapshot.origins(), {span.buffer, part.range.shifted(span.range.begin)},
                  {cursor.file, inspection.statement}, inspected.sources);
    }
  }
  if (inspection.instruction.awaits_address) inspection.notes.emplace_back(unknown_address_note);
  if (const std::optional<Text> promotion = explain_promotion(inspection.instruction))
    inspection.notes.push_back(to_plain_text({{*promotion}}));
  return inspection;
}

}  // namespace gfxasm
