#pragma once

#include <optional>

#include "ide/page.h"
#include "ide/snapshot.h"

namespace gfxasm {

struct Hover {
  Page page;
  /// What it is about, in the cursor's file.
  TextRange range;
};

std::optional<Hover> hover_at(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
