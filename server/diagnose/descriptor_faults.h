#pragma once

#include "diagnose/finding.h"

namespace gfxasm {

/// Moves the finding of a `FaultKind::Descriptor` to the field at fault, and says what is wrong with it. The fixes
/// that it proposes have not been tried.
void explain_descriptor_fault(Inquiry& inquiry, const Fault& fault, Finding& finding);

}  // namespace gfxasm
