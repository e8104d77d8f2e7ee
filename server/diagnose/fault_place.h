#pragma once

#include <vector>

#include "diagnose/finding.h"

namespace gfxasm {

/// The mnemonic, operand or modifier that holds the place where LLVM points.
Span part_at_fault(const Program& program, const Fault& fault);

/// `fault` with a statement, if LLVM named none and the message tells which: one copy for each that it concerns.
std::vector<Fault> placed_faults(const Program& program, const Fault& fault);

/// What stands between the first two single quotes of one of LLVM's messages.
std::string_view quoted_name(std::string_view message);

}  // namespace gfxasm
