#include "ide/hover_instruction.h"

#include <set>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "ide/instruction_pages.h"
#include "ide/waits.h"

namespace gfxasm {
namespace {

constexpr size_t most_other_expansions = 4;
constexpr size_t most_expansions_searched = 64;

struct PartAtCursor {
  const Instruction* instruction = nullptr;
  WrittenPart part;
  /// In the cursor's file.
  TextRange range;
};

std::optional<PartAtCursor> part_in(Snapshot& snapshot, const Instruction& instruction, const Cursor& cursor) {
  std::optional<PartAtCursor> touched;
  for (const WrittenPart& part : written_parts(encoded_from(snapshot.program(), instruction))) {
    const Span span{instruction.span.buffer, part.range.shifted(instruction.span.range.begin)};
    const TextRange range = snapshot.origins().written(span).range;
    if (part.role == PartRole::Other) continue;
    if (range.contains(cursor.offset)) return PartAtCursor{&instruction, part, range};
    if (range.end == cursor.offset) touched = {&instruction, part, range};
  }
  return touched;
}

/// Between the parts, the cursor is on the instruction as a whole. An empty macro argument gives no part.
PartAtCursor part_at(Snapshot& snapshot, std::span<const Instruction* const> instructions, const Cursor& cursor) {
  for (const Instruction* const each : instructions.first(std::min(instructions.size(), most_expansions_searched))) {
    if (std::optional<PartAtCursor> found = part_in(snapshot, *each, cursor)) return *found;
  }
  const std::string_view text = snapshot.program().text(instructions[0]->span);
  return {instructions[0],
          {.role = PartRole::Mnemonic, .mnemonic = std::string(word_from(text, 0).in(text))},
          snapshot.origins().written(instructions[0]->span).range};
}

void add_other_expansions(Page& page, const Program& program, const std::vector<const Instruction*>& instructions,
                          const Instruction& shown) {
  std::set<std::string_view> seen{program.string(program.form_of(shown).canonical)};
  CodeBlock others;
  for (const Instruction* const instruction : instructions) {
    const Form& form = program.form_of(*instruction);
    const std::string_view text = program.string(form.canonical);
    if (seen.insert(text).second && others.lines.size() < most_other_expansions)
      others.lines.push_back(formatted("{}  ; {}", text, hex_bytes(form.bytes())));
  }
  if (others.lines.empty())
    return page.add(formatted("This line is assembled {} times, always to this instruction.", instructions.size()));
  page.add(formatted("This line is assembled {} times, in {} ways. Above is {}; {}:", instructions.size(), seen.size(),
                     &shown == instructions[0] ? "the first" : "one",
                     seen.size() > others.lines.size() + 1 ? "among the others are" : "besides it"));
  page.add(std::move(others));
}

}  // namespace

std::optional<Hover> hover_instruction(Snapshot& snapshot, const Cursor& cursor) {
  const Program& program = snapshot.program();
  const std::vector<const Instruction*> instructions =
      instructions_at(program, snapshot.origins(), *cursor.file, cursor.offset);
  if (instructions.empty()) return std::nullopt;
  const auto [instruction, part, range] = part_at(snapshot, instructions, cursor);
  const std::string_view word = word_around(cursor.file->text(), cursor.offset).in(cursor.file->text());
  auto [page, rest] = page_of_part(encoded_from(program, *instruction), part, word);
  if (instructions.size() > 1) add_other_expansions(page, program, instructions, *instruction);
  page.append(page_on_waits(snapshot, *instruction, cursor.file));
  page.append(rest);
  return Hover{std::move(page), range};
}

}  // namespace gfxasm
