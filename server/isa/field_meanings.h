// Says what a field of one instruction means.
#pragma once

#include <string>
#include <vector>

#include "isa/encoding_layouts.h"

namespace gfxasm::isa {

/// A clause for each thing that the value says. None only if the value is 0 and says nothing.
std::vector<std::string> field_clauses(const LaidOutInstruction& instruction, const PlacedField& field);

/// The clauses on one line.
std::string field_meaning(const LaidOutInstruction& instruction, const PlacedField& field);

}  // namespace gfxasm::isa
