// typing/ reads a line that is still being typed, for completion and signature help. It never runs the assembler: the
// line comes from the newest text, and everything else from the last check, however old.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source_file.h"
#include "syntax/line_context.h"

namespace gfxasm::typing {

/// A block that opens above the cursor and has not closed there.
struct OpenBlock {
  /// ".endm", ".endif".
  std::string_view closer;
  /// The statement that opens it, in the file.
  TextRange opening;
};

struct TypedLine {
  SourcePtr file;
  /// Where `text` starts in the file: on an earlier line, if a block comment leads from there to the cursor.
  Offset begin = 0;
  std::string text;
  /// In `text`, as are the ranges of `context`.
  Offset cursor = 0;
  syntax::LineContext context;
  /// The outermost first.
  std::vector<OpenBlock> blocks;
  /// Whether `.altmacro` is in force.
  bool is_alternate = false;

  bool is_inside(std::string_view closer) const;
  bool is_directly_inside(std::string_view closer) const { return !blocks.empty() && blocks.back().closer == closer; }
  /// What stands before and after the word at the cursor, without the blanks next to it.
  std::string_view before_word() const;
  std::string_view after_word() const;
};

/// Nothing for a line so long that no person is typing it.
std::optional<TypedLine> typed_line(const SourcePtr& file, Offset offset);

/// The statements of the innermost block, above and below the cursor.
struct BlockBody {
  std::vector<TextRange> statements;
  bool is_closed = false;
};

/// The line must be in a block that cannot nest.
BlockBody innermost_body(const TypedLine& line);

}  // namespace gfxasm::typing
