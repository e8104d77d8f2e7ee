// What LLVM's tables say about an opcode. The numbers behind this are private to LLVM 22, and a test pins them.
#pragma once

#include <string_view>

#include "program/roles.h"

namespace llvm {
class MCInstrDesc;
}

namespace gfxasm::mc {

/// For `Form::traits`.
std::uint64_t traits_of(const llvm::MCInstrDesc& description, std::string_view mnemonic);

/// `index` counts the operands of an `MCInst`.
FieldRole role_of(const llvm::MCInstrDesc& description, unsigned index);

}  // namespace gfxasm::mc
