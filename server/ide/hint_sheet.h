#pragma once

#include <map>
#include <string>
#include <vector>

#include "ide/inlay_hints.h"

namespace gfxasm {

/// Knows which of a program's text shows in a range of a file, and joins the values that its expansions give at one
/// place into one hint.
class HintSheet {
 public:
  /// The snapshot must have a program.
  HintSheet(Snapshot& snapshot, const SourcePtr& file, TextRange range);

  /// The range, widened to whole lines.
  TextRange lines() const { return lines_; }

  /// False if no hint on `span` can stand in the range, so that it need not be worked out.
  bool may_show(Span span) const;

  /// After `place`. It is dropped if that is not in the range.
  void add(const FileRange& place, HintKind kind, std::string value);

  /// In order.
  std::vector<InlayHint> finish();

 private:
  bool is_in_lines(const FileRange& place) const;
  /// Whether any of the buffer's text, or of the arguments in it, was typed in the lines asked for.
  bool shows(Index index);

  const Program& program_;
  Origins& origins_;
  SourcePtr file_;
  TextRange range_;
  TextRange lines_;
  std::vector<bool> shows_;
  std::map<std::pair<Offset, HintKind>, std::vector<std::string>> values_;
};

}  // namespace gfxasm
