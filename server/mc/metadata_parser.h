#pragma once

#include <llvm/MC/MCParser/MCTargetAsmParser.h>

#include "mc/run.h"

namespace gfxasm::mc {

/// Parses the `.amdgpu_metadata` block that the current statement opens, and fills in `metadata`.
///
/// LLVM reads a copy of the YAML and says only that it is invalid, so this reads it again where it stands.
llvm::ParseStatus parse_metadata(Run& run, llvm::MCTargetAsmParser& amdgpu, const llvm::AsmToken& directive);

}  // namespace gfxasm::mc
