#include "diagnose/line_edits.h"

#include <algorithm>

#include "base/layout.h"

namespace gfxasm {

SpanEdit removal_of(const Program& program, Span statement) {
  const std::string_view text = program.buffer_text(statement.buffer);
  const size_t begin = statement.range.begin - indentation_at(text, statement.range.begin).size();
  const size_t end = std::min(text.find_first_not_of(" \t", statement.range.end), text.size());
  const std::string_view line_end = line_end_at(text, statement.range.end);
  if ((begin > 0 && text[begin - 1] != line_end.back()) || !text.substr(end).starts_with(line_end))
    return {statement, ""};
  return {{statement.buffer, TextRange::between(begin, end + line_end.size())}, ""};
}

}  // namespace gfxasm
