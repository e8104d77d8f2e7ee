// An edit of one instruction can be judged without assembling the file again, since no symbol's value depends on it.
#pragma once

#include "ide/snapshot.h"

namespace gfxasm {

struct EditedLine {
  /// Counts from 0. All other lines are as the snapshot has them.
  std::uint32_t number = 0;
  /// Holds just the line as it is now.
  SourcePtr file;
  /// With which to check `file`: the target, the rules, and the values that the line's symbols have there.
  Settings settings;
};

/// Nothing unless `now` differs from the snapshot's main file in one line, which was and is one instruction outside
/// macros and repetitions, and which would assemble alone as it does in place.
std::optional<EditedLine> find_edited_line(Snapshot& snapshot, const SourceFile& now);

}  // namespace gfxasm
