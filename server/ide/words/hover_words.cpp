#include "ide/words/hover_words.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "ide/instruction_pages.h"
#include "ide/words/code_words.h"

namespace gfxasm {
namespace {

/// The first byte of the directive's value at the cursor, and where that value is written.
std::pair<std::uint32_t, TextRange> value_at_cursor(Snapshot& snapshot, const CodeData& data, const Cursor& cursor) {
  const std::vector<TextRange> parts =
      split_statement(snapshot.program().buffer_text(data.span.buffer), data.span.range);
  const std::uint32_t values = parts.size() - 1;
  for (std::uint32_t index = 0; index < values && data.bytes.count % values == 0; ++index) {
    const TextRange written = snapshot.origins().written({data.span.buffer, parts[index + 1]}).range;
    if (written.touches(cursor.offset))
      return {data.address.offset_bytes + index * (data.bytes.count / values), written};
  }
  return {data.address.offset_bytes, snapshot.origins().written(data.span).range};
}

}  // namespace

std::optional<Hover> hover_words(Snapshot& snapshot, const Cursor& cursor) {
  const std::vector<CodeWords> expansions = code_words_in(snapshot, cursor.file, {cursor.offset, cursor.offset});
  if (expansions.empty()) return std::nullopt;
  const Program& program = snapshot.program();
  const CodeWords& words = expansions[0];
  const std::pair<std::uint32_t, TextRange> value = value_at_cursor(snapshot, *words.data, cursor);
  const auto found = std::ranges::find_if(words.instructions, [&](const Instruction* each) {
    return value.first - each->address.offset_bytes < program.form_of(*each).size_bytes;
  });
  if (found == words.instructions.end()) return std::nullopt;

  const Form& form = program.form_of(**found);
  const std::string text(program.string(form.canonical));
  const EncodedInstruction instruction{program.target, text, text, {form.bytes().begin(), form.bytes().end()}};
  const InstructionPage about = page_of_part(instruction, written_parts(instruction).at(0), "");
  Hover hover{.range = value.second};
  hover.page.add("Written as data, and run as this instruction:");
  if (expansions.size() > 1)
    hover.page.add(formatted("This line is assembled {} times; this is the first.", expansions.size()));
  hover.page.append(about.lead);
  hover.page.append(about.rest);
  return hover;
}

}  // namespace gfxasm
