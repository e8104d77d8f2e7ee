#include "lsp/edited_text.h"

#include <algorithm>

namespace gfxasm::lsp {
namespace {

bool ends_line(char character) {
  return character == '\n' || character == '\r';
}

}  // namespace

void EditedText::replace(Position start, Position end, std::string_view replacement) {
  const size_t end_offset = offset_of(std::max(start, end));
  const size_t start_offset = offset_of(std::min(start, end));
  // A `\n` put at the start of this line joins a `\r` before it, so only the line above is sure to stay where it is.
  if (line_ > 0) go_to_previous_line();
  text_.replace(start_offset, end_offset - start_offset, replacement);
}

size_t EditedText::offset_of(Position position) {
  while (line_ > position.line) go_to_previous_line();
  while (line_ < position.line) {
    if (!go_to_next_line()) return text_.size();
  }
  const SourceFile line("", text_.substr(line_begin_, line_end() - line_begin_));
  return line_begin_ + line.offset_of({.column = position.column}, unit_);
}

size_t EditedText::line_end() const {
  size_t end = line_begin_;
  while (end < text_.size() && !ends_line(text_[end])) ++end;
  return end;
}

bool EditedText::go_to_next_line() {
  const size_t end = line_end();
  if (end == text_.size()) return false;
  line_begin_ = end + (text_.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  ++line_;
  return true;
}

void EditedText::go_to_previous_line() {
  line_begin_ -= std::string_view(text_).substr(0, line_begin_).ends_with("\r\n") ? 2 : 1;
  while (line_begin_ > 0 && !ends_line(text_[line_begin_ - 1])) --line_begin_;
  --line_;
}

}  // namespace gfxasm::lsp
