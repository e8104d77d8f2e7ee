#include "program/program.h"

#include <algorithm>

namespace gfxasm {

TextRange AssemblerRecords::add_string(std::string_view text) {
  strings += text;
  return TextRange::between(strings.size() - text.size(), strings.size());
}

std::string_view Program::buffer_text(Index buffer) const {
  const Buffer& record = buffers.at(buffer);
  return record.kind == BufferKind::File ? masked_files.at(record.source)->text() : record.expansion.in(expansions);
}

bool Program::has_errors() const {
  return std::ranges::any_of(faults, &Fault::is_error);
}

}  // namespace gfxasm
