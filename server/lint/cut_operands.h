#pragma once

#include <vector>

#include "diagnose/finding.h"

namespace gfxasm {

/// The operands and modifiers of which the assembler or the hardware drops some bits.
std::vector<Finding> find_cut_operands(Inquiry& inquiry);

}  // namespace gfxasm
