// Where in the source a finding about a step goes.
#pragma once

#include "diagnose/finding.h"
#include "flow/code.h"

namespace gfxasm {

/// The operand that names `access`, or all of the statement if none does.
Span place_of_access(const flow::Code& code, Index step, const RegisterAccess& access);

/// The mnemonic, or all of the statement if the step is written as data.
Span place_of_mnemonic(const flow::Code& code, Index step);

}  // namespace gfxasm
