// What follows a modifier's colon.
#pragma once

#include "diagnose/refusals/cause.h"
#include "diagnose/refusals/fit.h"

namespace gfxasm::refusals {

/// False also if that cannot be told.
bool has_wrong_value(const Line& line, const isa::Modifier& modifier, const Part& part);

/// For a mismatch for which `has_wrong_value` holds.
Cause value_cause(const Reading& reading, const Fit& fit, const Mismatch& mismatch);

}  // namespace gfxasm::refusals
