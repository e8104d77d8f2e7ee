#include "diagnose/line_edits.h"

#include <algorithm>

namespace gfxasm {

std::string_view indentation_of(const Program& program, Span span) {
  std::string_view line = program.buffer_text(span.buffer).substr(0, span.range.begin);
  line.remove_prefix(line.find_last_of("\r\n") + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string_view line_end_at(const Program& program, Span span) {
  const std::string_view text = program.buffer_text(span.buffer);
  size_t at = text.find_first_of("\r\n", span.range.end);
  if (at == std::string_view::npos) at = text.find_first_of("\r\n");
  if (at == std::string_view::npos || text[at] == '\n') return "\n";
  return text.substr(at).starts_with("\r\n") ? "\r\n" : "\r";
}

SpanEdit removal_of(const Program& program, Span statement) {
  const std::string_view text = program.buffer_text(statement.buffer);
  const size_t begin = statement.range.begin - indentation_of(program, statement).size();
  const size_t end = std::min(text.find_first_not_of(" \t", statement.range.end), text.size());
  const std::string_view line_end = line_end_at(program, statement);
  if ((begin > 0 && text[begin - 1] != line_end.back()) || !text.substr(end).starts_with(line_end))
    return {statement, ""};
  return {{statement.buffer, TextRange::between(begin, end + line_end.size())}, ""};
}

}  // namespace gfxasm
