#pragma once

#include <string>
#include <string_view>

#include "base/source_file.h"

namespace gfxasm::lsp {

/// Text under a series of changes, each in the positions that the one before left. It finds a line by walking from the
/// last one, so the thousands of changes of a "replace all" do not each cost an index of every line.
class EditedText {
 public:
  EditedText(std::string text, ColumnUnit unit) : text_(std::move(text)), unit_(unit) {}

  /// A position that lies outside the text is moved to the nearest place in it.
  void replace(Position start, Position end, std::string_view replacement);
  std::string take() && { return std::move(text_); }

 private:
  size_t offset_of(Position position);
  size_t line_end() const;
  /// False on the last line.
  bool go_to_next_line();
  void go_to_previous_line();

  std::string text_;
  ColumnUnit unit_;
  std::uint32_t line_ = 0;
  size_t line_begin_ = 0;
};

}  // namespace gfxasm::lsp
