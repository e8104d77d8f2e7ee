#pragma once

#include <string>

#include "lint/revision.h"

namespace gfxasm::cli {

/// The revision as a patch of the stored bytes, which `patch -p1` and `git apply` take in the working folder. Empty if
/// nothing differs.
std::string unified_diff(const Revision& revision);

}  // namespace gfxasm::cli
