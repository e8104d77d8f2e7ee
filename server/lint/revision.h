#pragma once

#include <vector>

#include "base/diagnostic.h"

namespace gfxasm {

/// A file before and after any number of rounds of edits.
struct Revision {
  struct Change {
    TextRange before;
    TextRange after;
  };

  explicit Revision(const SourcePtr& file) : original(file), current(file) {}

  SourcePtr original;
  /// With the path and the byte order mark of `original`.
  SourcePtr current;
  /// In order, with unchanged text between any two.
  std::vector<Change> changes;

  /// The edits are places in `current`, and must not overlap.
  void apply(std::vector<Edit> edits);
  /// Where the text at an offset of `current` came from. New text came from the start of what it replaced.
  Offset original_offset(Offset offset) const;
  /// What turns `original` into `current`.
  std::vector<Edit> edits() const;
};

}  // namespace gfxasm
