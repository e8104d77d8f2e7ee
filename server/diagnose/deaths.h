// LLVM says little or nothing when a statement makes it crash or hang, so the cause is read from the text.
#pragma once

#include "diagnose/finding.h"
#include "program/assembly_order.h"

namespace gfxasm {

/// For a `Crash` or a `Timeout`. Leaves `finding` alone if the statement shows none of the known causes.
void explain_death(const Program& program, SymbolIndex& symbols, const Fault& fault, Finding& finding);

/// If the statement of `finding` divides by zero, makes that the cause and returns true.
bool explain_division_by_zero(const Program& program, SymbolIndex& symbols, Finding& finding);

}  // namespace gfxasm
