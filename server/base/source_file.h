#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/text_range.h"

namespace gfxasm {

enum class ColumnUnit : std::uint8_t { Byte, Utf16, CodePoint };

/// Both count from 0.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
};

enum class ByteOrderMark : std::uint8_t { Absent, Removed };

/// One version of one file. It never changes, so threads may share it. `\n`, `\r\n` and `\r` each end a line.
class SourceFile {
 public:
  SourceFile(std::string path, std::string text, ByteOrderMark mark = ByteOrderMark::Absent)
      : path_(std::move(path)), text_(std::move(text)), mark_(mark) {}

  /// As the user would write it: relative if they gave it so.
  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  /// The bytes as they are stored, with the byte order mark that `text` lacks.
  std::string stored_bytes() const;
  ByteOrderMark byte_order_mark() const { return mark_; }

  std::uint32_t line_count() const { return line_starts().size(); }
  std::uint32_t line_of(Offset offset) const;
  /// The line without its line end.
  TextRange line_range(std::uint32_t line) const;
  Position position_of(Offset offset, ColumnUnit unit) const;
  /// A column past the end of its line means that end, and a line past the last means the end of the text.
  Offset offset_of(Position position, ColumnUnit unit) const;

 private:
  const std::vector<Offset>& line_starts() const;

  std::string path_;
  std::string text_;
  ByteOrderMark mark_;
  mutable std::once_flag lines_found_;
  mutable std::vector<Offset> line_starts_;
};

using SourcePtr = std::shared_ptr<const SourceFile>;

SourcePtr make_source(std::string path, std::string text);

/// A stretch of a file. It keeps that version of the file alive, so its offsets always mean something.
struct FileRange {
  SourcePtr file;
  TextRange range;

  std::string_view text() const { return range.in(file->text()); }
  bool operator==(const FileRange&) const = default;
};

}  // namespace gfxasm
