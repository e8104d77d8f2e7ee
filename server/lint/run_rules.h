#pragma once

#include "diagnose/finding.h"
#include "lint/check.h"

namespace gfxasm {

/// The findings of every rule that has a check and is not off. For an object, only of those that the settings make
/// part of the assembler's language, as `true16` does.
std::vector<Finding> run_rules(Inquiry& inquiry, const Settings& settings, Purpose purpose);

}  // namespace gfxasm
