#pragma once

#include "mc/code_placement.h"
#include "mc/run.h"

namespace llvm {
class MCContext;
}

namespace gfxasm::mc {

/// Fills in `decoded`, once addresses are known.
void decode_code_words(Run& run, llvm::MCContext& context, std::span<const NopPadding> paddings);

}  // namespace gfxasm::mc
