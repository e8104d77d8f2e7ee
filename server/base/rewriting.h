// Changes files that hold the user's own work.
#pragma once

#include <vector>

#include "base/result.h"
#include "base/source_file.h"

namespace gfxasm {

struct Rewrite {
  /// As it was read. An empty one stands for a file that is yet to be made.
  SourcePtr before;
  SourcePtr after;
};

/// Changes no file until the new text of all is on the disk, and none if any no longer holds what was read.
/// Each keeps what a `Draft` keeps.
Result<Done> rewrite_files(const std::vector<Rewrite>& rewrites);

}  // namespace gfxasm
