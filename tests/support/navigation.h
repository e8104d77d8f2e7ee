// Asks the editor's features about text with a cursor, and shows their answers as text.
#pragma once

#include "ide/snapshot.h"
#include "support/check.h"

namespace gfxasm::test {

using Lines = std::vector<std::string>;

/// `source`, checked as `k.s`. The mark `<|>` may stand in it or in one of the setup's files.
struct AtCursor {
  explicit AtCursor(std::string source, Setup setup = {}, std::string_view target = "gfx90a");

  /// The source and the setup's files.
  Files files;
  std::unique_ptr<Snapshot> snapshot;
  Cursor cursor;
};

/// "3: s_nop {n}", with the file's name in front unless it is `k.s`.
std::string shown(const FileRange& place);

/// One a line, so that a failure shows them all.
std::string listing(const Lines& lines);

}  // namespace gfxasm::test
