// Why the assembler refused an instruction.
//
// The line is compared with the forms that the ISA database has for its mnemonic (fit.h), which gives guesses
// (causes.h). Each guess comes with small variations of the line that would assemble if it were right, and the first
// that the assembler bears out is the cause (experiments.h). If none is, LLVM's own words stay.
#pragma once

#include <vector>

#include "diagnose/finding.h"

namespace gfxasm {

/// A fault of kind `Instruction`, and the index of its finding.
struct Refusal {
  Fault fault;
  size_t finding = 0;
};

/// Puts a cause and its fixes into each of these findings that still has LLVM's words.
void explain_refusals(Inquiry& inquiry, const std::vector<Refusal>& refusals, std::vector<Finding>& findings);

}  // namespace gfxasm
