#pragma once

#include <vector>

#include "diagnose/finding.h"

namespace gfxasm {

/// Moves each finding to the text that the user must edit, and merges those of one rule that meet there.
///
/// A fault in a macro's own text lands in the macro, once, with a count and with the calls as notes. A fault in an
/// argument lands on that argument in the call, with the macro's line as a note. A fix survives only if it is the same
/// edit of written text for every expansion of that text.
std::vector<Diagnostic> attribute(Inquiry& inquiry, const std::vector<Finding>& findings);

}  // namespace gfxasm
