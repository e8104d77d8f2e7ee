#pragma once

#include <llvm/MC/MCParser/MCTargetAsmParser.h>

#include "mc/run.h"

namespace gfxasm::mc {

/// As AMDGPU's `parseDirective`, but it lets pass what only older versions of LLVM take, and adds to `allowances`: a
/// target of gfx940 or gfx941 when assembling for gfx942, and the directives of code object version 2.
/// It also passes over a target that names a stepping of gfx1250, as later versions do.
llvm::ParseStatus parse_allowing_older(Run& run, llvm::MCTargetAsmParser& amdgpu, const llvm::AsmToken& directive);

}  // namespace gfxasm::mc
