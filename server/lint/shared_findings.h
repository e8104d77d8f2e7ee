#pragma once

#include <vector>

#include "base/diagnostic.h"

namespace gfxasm {

/// True if any of them is about the code, and is no notice about the file.
bool has_findings(const std::vector<Diagnostic>& diagnostics);

/// Keeps the findings that `others`, from another target, has too, with the milder severity and the fixes that both
/// offer. Refusals are the same if they are of one line, since each chip may have its own cause. Notices stay.
void keep_shared(std::vector<Diagnostic>& diagnostics, const std::vector<Diagnostic>& others);

}  // namespace gfxasm
