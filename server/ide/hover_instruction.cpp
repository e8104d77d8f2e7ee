#include "ide/hover_instruction.h"

#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "ide/encoded_instruction.h"

namespace gfxasm {
namespace {

constexpr size_t most_other_expansions = 4;

void add_other_expansions(Page& page, const Program& program, const std::vector<const Instruction*>& instructions) {
  std::set<std::string_view> seen;
  CodeBlock others;
  for (const Instruction* const instruction : instructions) {
    const Form& form = program.form_of(*instruction);
    const std::string_view text = program.string(form.canonical);
    if (seen.insert(text).second && seen.size() > 1 && others.lines.size() < most_other_expansions) {
      others.lines.push_back(formatted("{}  ; {}", text, hex_bytes(form.bytes())));
    }
  }
  if (others.lines.empty())
    return page.add(formatted("This line is assembled {} times, always to this instruction.", instructions.size()));
  page.add(formatted("This line is assembled {} times, in {} ways. Above is the first; {}:", instructions.size(),
                     seen.size(), seen.size() > others.lines.size() + 1 ? "next come" : "besides it"));
  page.add(std::move(others));
}

}  // namespace

std::optional<Hover> hover_instruction(Snapshot& snapshot, const Cursor& cursor) {
  const Program& program = snapshot.program();
  const std::vector<const Instruction*> instructions =
      instructions_at(program, snapshot.origins(), *cursor.file, cursor.offset);
  if (instructions.empty()) return std::nullopt;
  const Instruction& first = *instructions[0];
  const Form& form = program.form_of(first);
  Hover hover{.range = snapshot.origins().written(first.span).range};
  add_encoding(hover.page, {.target = program.target,
                            .written = std::string(program.text(first.span)),
                            .canonical = std::string(program.string(form.canonical)),
                            .bytes = {form.bytes().begin(), form.bytes().end()},
                            .awaits_address = form.awaits_address});
  if (instructions.size() > 1) add_other_expansions(hover.page, program, instructions);
  return hover;
}

}  // namespace gfxasm
