#pragma once

#include <llvm/MC/MCParser/MCTargetAsmParser.h>

#include "mc/run.h"

namespace gfxasm::mc {

/// Parses the `.amdhsa_kernel` block that the current statement opens.
///
/// LLVM leaves the block at its first error, and then takes each later field for an unknown directive. This blanks
/// the line at fault and has LLVM read the block again, so that each wrong field gets one fault and no other does.
llvm::ParseStatus parse_descriptor(Run& run, llvm::MCTargetAsmParser& amdgpu, const llvm::AsmToken& directive);

/// Gives the descriptors' lines the values that were not known when they were read.
void finish_descriptors(Run& run);

}  // namespace gfxasm::mc
