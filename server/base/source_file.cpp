#include "base/source_file.h"

#include <algorithm>
#include <cstring>

#include "base/utf8.h"

namespace gfxasm {
namespace {

unsigned width_in(ColumnUnit unit, Character character) {
  if (unit == ColumnUnit::Byte) return character.size_bytes;
  return unit == ColumnUnit::Utf16 && character.code_point > 0xFFFF ? 2 : 1;
}

}  // namespace

std::string SourceFile::stored_bytes() const {
  return mark_ == ByteOrderMark::Removed ? std::string(utf8_byte_order_mark) + text_ : text_;
}

const std::vector<Offset>& SourceFile::line_starts() const {
  std::call_once(lines_found_, [this] {
    line_starts_.push_back(0);
    for (size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
      line_starts_.push_back(at + 1);
    }
    const size_t after_line_feeds = line_starts_.size();
    for (size_t at = text_.find('\r'); at != std::string::npos; at = text_.find('\r', at + 1)) {
      if (text_[at + 1] != '\n') line_starts_.push_back(at + 1);
    }
    std::ranges::inplace_merge(line_starts_, line_starts_.begin() + after_line_feeds);
  });
  return line_starts_;
}

std::uint32_t SourceFile::line_of(Offset offset) const {
  return std::ranges::upper_bound(line_starts(), offset) - line_starts().begin() - 1;
}

TextRange SourceFile::line_range(std::uint32_t line) const {
  const Offset begin = line_starts().at(line);
  size_t end = line + 1 < line_count() ? line_starts()[line + 1] : text_.size();
  while (end > begin && (text_[end - 1] == '\n' || text_[end - 1] == '\r')) --end;
  return TextRange::between(begin, end);
}

Position SourceFile::position_of(Offset offset, ColumnUnit unit) const {
  Position position{.line = line_of(offset)};
  const TextRange line = line_range(position.line);
  for (Offset at = line.begin; at < std::min(offset, line.end);) {
    const Character character = character_at(text_, at);
    position.column += width_in(unit, character);
    at += character.size_bytes;
  }
  return position;
}

Offset SourceFile::offset_of(Position position, ColumnUnit unit) const {
  if (position.line >= line_count()) return text_.size();
  const TextRange line = line_range(position.line);
  Offset at = line.begin;
  for (std::uint64_t column = 0; at < line.end;) {
    const Character character = character_at(text_, at);
    column += width_in(unit, character);
    if (column > position.column) break;
    at += character.size_bytes;
  }
  return at;
}

SourcePtr make_source(std::string path, std::string text) {
  return std::make_shared<const SourceFile>(std::move(path), std::move(text));
}

}  // namespace gfxasm
