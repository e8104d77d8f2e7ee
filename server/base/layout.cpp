#include "base/layout.h"

namespace gfxasm {

std::string_view indentation_at(std::string_view text, Offset offset) {
  const std::string_view line = text.substr(text.substr(0, offset).find_last_of("\r\n") + 1);
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string_view indentation_at(const SourceFile& file, Offset offset) {
  return indentation_at(file.text(), offset);
}

std::string_view line_end_at(std::string_view text, Offset offset) {
  size_t at = text.find_first_of("\r\n", offset);
  if (at == std::string_view::npos) at = text.find_last_of("\r\n");
  if (at == std::string_view::npos) return "\n";
  if (text[at] == '\n') return text.substr(0, at).ends_with('\r') ? "\r\n" : "\n";
  return text.substr(at).starts_with("\r\n") ? "\r\n" : "\r";
}

std::string_view line_end_at(const SourceFile& file, Offset offset) {
  return line_end_at(file.text(), offset);
}

std::string line_break_at(std::string_view text, Offset offset) {
  return std::string(line_end_at(text, offset)).append(indentation_at(text, offset));
}

}  // namespace gfxasm
