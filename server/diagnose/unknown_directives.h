#pragma once

#include "diagnose/finding.h"

namespace gfxasm {

/// Names the directive or macro that the statement of `finding` was meant to start with. The fix has not been tried.
void explain_unknown_directive(const Program& program, Finding& finding);

}  // namespace gfxasm
