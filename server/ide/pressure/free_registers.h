#pragma once

#include "ide/page.h"
#include "ide/snapshot.h"

namespace gfxasm {

struct FreeInFile {
  /// Ascending.
  std::vector<Register> runs;
  int count = 0;
  /// How many were considered.
  int limit = 0;
};

struct FreeRegisters {
  /// Empty for code without a name.
  std::string kernel;
  FreeInFile vgprs;
  FreeInFile agprs;
  FreeInFile sgprs;
  Page page;
};

/// What code put before the cursor's line may overwrite, in every expansion of that line. Nothing if no code follows.
std::optional<FreeRegisters> free_registers_at(Snapshot& snapshot, const Cursor& cursor);

}  // namespace gfxasm
