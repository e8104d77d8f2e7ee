#include "diagnose/descriptor_block.h"

#include "base/lexical.h"
#include "program/assembly_order.h"

namespace gfxasm {

WrittenField field_in(const Program& program, Span statement) {
  const std::string_view text = program.buffer_text(statement.buffer).substr(0, statement.range.end);
  const TextRange name = word_from(text, statement.range.begin);
  return {statement, name.in(text), {statement.buffer, {skip_blanks(text, name.end), statement.range.end}}};
}

std::vector<WrittenField> fields_around(const Program& program, Span statement) {
  const std::string_view text = program.buffer_text(statement.buffer);
  const size_t opening = text.rfind(".amdhsa_kernel", statement.range.begin);
  std::vector<WrittenField> fields;
  if (opening == std::string_view::npos) return fields;
  for_each_statement(text, scan_statement(text, opening).comment.end, [&](const StatementExtent& line) {
    const WrittenField field = field_in(program, {statement.buffer, line.range});
    if (field.name == ".end_amdhsa_kernel") return false;
    if (!line.range.empty()) fields.push_back(field);
    return true;
  });
  return fields;
}

std::vector<WrittenField> fields_named(const Program& program, std::string_view name) {
  std::vector<WrittenField> fields;
  for (Index buffer = 0; buffer < program.buffers.size(); ++buffer) {
    const std::string_view text = program.buffer_text(buffer);
    for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
      const WrittenField field = field_in(program, statement_around(program, {buffer, TextRange::between(at, at)}));
      if (field.statement.range.begin == at && field.name == name) fields.push_back(field);
    }
  }
  return fields;
}

}  // namespace gfxasm
