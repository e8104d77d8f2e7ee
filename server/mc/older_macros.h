#pragma once

namespace llvm {
struct MCAsmMacro;
class MCContext;
}  // namespace llvm

namespace gfxasm::mc {

/// Rewrites LLVM's record of `macro` so that, even under `.altmacro`, only a name after a backslash is substituted.
void shield_bare_words(llvm::MCAsmMacro& macro, llvm::MCContext& context);

}  // namespace gfxasm::mc
