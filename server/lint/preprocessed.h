#pragma once

#include <optional>

#include "diagnose/finding.h"

namespace gfxasm {

/// If any of the program's files uses the C preprocessor, drops the findings that running it might undo, and returns
/// the notice that says so.
std::optional<Diagnostic> allow_for_preprocessor(Inquiry& inquiry, std::vector<Finding>& faults,
                                                 std::vector<Finding>& checked);

}  // namespace gfxasm
