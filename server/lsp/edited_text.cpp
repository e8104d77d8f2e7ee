#include "lsp/edited_text.h"

#include <algorithm>

#include "base/lexical.h"
#include "worker/wire.h"

namespace gfxasm::lsp {
namespace {

constexpr size_t room_for_typing = 1024;

/// Most of the time of an edit to a large file would go to page faults.
void reserve_to_fill(std::string& text, size_t size) {
  text.reserve(size);
  worker::prefer_huge_pages(text.data(), size);
}

}  // namespace

EditedText::EditedText(const SourceFile& file, ColumnUnit unit, std::uint32_t line)
    : unit_(unit), line_(std::min(line, file.line_count() - 1)), tail_begin_(room_for_typing) {
  const std::string_view text = file.text();
  const Offset split = file.line_range(line_).begin;
  reserve_to_fill(head_, text.size() + room_for_typing);
  head_.append(text.substr(0, split));
  reserve_to_fill(buffer_, room_for_typing + text.size() - split);
  buffer_.append(room_for_typing, '\0').append(text.substr(split));
}

void EditedText::replace(Position start, Position end, std::string_view replacement) {
  const size_t after_end = bytes_after(std::max(start, end));
  const size_t after_start = bytes_after(std::min(start, end));
  // A `\n` put at the start of this line joins a `\r` before it, so only the line above is sure to stay where it is.
  if (line_ > 0) go_to_previous_line();
  const std::string before(tail().substr(0, tail().size() - after_start));
  tail_begin_ = buffer_.size() - after_end;
  put_before_tail(replacement);
  put_before_tail(before);
}

void EditedText::put_before_tail(std::string_view text) {
  if (text.size() > tail_begin_) {
    const size_t room = text.size() + buffer_.size() / 8;
    buffer_.insert(0, room, '\0');
    tail_begin_ += room;
  }
  tail_begin_ -= text.size();
  text.copy(buffer_.data() + tail_begin_, text.size());
}

size_t EditedText::bytes_after(Position position) {
  while (line_ > position.line) go_to_previous_line();
  while (line_ < position.line) {
    if (!go_to_next_line()) return 0;
  }
  const SourceFile line("", std::string(tail().substr(0, line_size())));
  return tail().size() - line.offset_of({.column = position.column}, unit_);
}

size_t EditedText::line_size() const {
  const std::string_view rest = tail();
  return std::ranges::find_if(rest, is_line_end) - rest.begin();
}

bool EditedText::go_to_next_line() {
  size_t size = line_size();
  if (size == tail().size()) return false;
  size += tail().substr(size).starts_with("\r\n") ? 2 : 1;
  head_ += tail().substr(0, size);
  tail_begin_ += size;
  ++line_;
  return true;
}

void EditedText::go_to_previous_line() {
  size_t begin = head_.size() - (head_.ends_with("\r\n") ? 2 : 1);
  while (begin > 0 && !is_line_end(head_[begin - 1])) --begin;
  put_before_tail(std::string_view(head_).substr(begin));
  head_.resize(begin);
  --line_;
}

}  // namespace gfxasm::lsp
