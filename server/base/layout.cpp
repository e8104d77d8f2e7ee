#include "base/layout.h"

#include <algorithm>

namespace gfxasm {

std::string_view indentation_at(const SourceFile& file, Offset offset) {
  const std::string_view line = file.line_range(file.line_of(offset)).in(file.text());
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string_view line_end_at(const SourceFile& file, Offset offset) {
  if (file.line_count() < 2) return "\n";
  const std::uint32_t line = std::min(file.line_of(offset), file.line_count() - 2);
  return TextRange{file.line_range(line).end, file.line_range(line + 1).begin}.in(file.text());
}

}  // namespace gfxasm
