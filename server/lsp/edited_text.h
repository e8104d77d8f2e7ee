#pragma once

#include <string>
#include <string_view>

#include "base/source_file.h"

namespace gfxasm::lsp {

/// Text under a series of changes, each in the positions that the one before left. It is kept in two parts that meet at
/// the line of the last change, so each of the thousands of changes of a "replace all" costs only the way to the next.
class EditedText {
 public:
  /// It starts at `line`, which only saves the way there.
  EditedText(const SourceFile& file, ColumnUnit unit, std::uint32_t line = 0);

  /// A position that lies outside the text is moved to the nearest place in it.
  void replace(Position start, Position end, std::string_view replacement);
  std::string take() && { return std::move(head_.append(tail())); }

 private:
  std::string_view tail() const { return std::string_view(buffer_).substr(tail_begin_); }
  void put_before_tail(std::string_view text);

  /// Goes to its line, and gives its distance from the end of the text, which no move changes.
  size_t bytes_after(Position position);
  size_t line_size() const;
  /// False on the last line.
  bool go_to_next_line();
  void go_to_previous_line();

  ColumnUnit unit_;
  std::uint32_t line_;
  /// The rest of the text stands at the end of `buffer_`, with room before it.
  size_t tail_begin_;
  std::string buffer_;
  /// The lines before `line_`.
  std::string head_;
};

}  // namespace gfxasm::lsp
