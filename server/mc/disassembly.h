#pragma once

#include <llvm/MC/MCInst.h>

#include <memory>
#include <optional>

#include "program/engine.h"

namespace llvm {
class MCContext;
class MCDisassembler;
class MCSubtargetInfo;
}  // namespace llvm

namespace gfxasm::mc {

class Toolchain;

struct Decoding {
  llvm::MCInst instruction;
  size_t size_bytes = 0;
  std::string text;
};

/// For gfx8 and later. Some words that are no instruction crash it.
class Decoder {
 public:
  Decoder(Toolchain& toolchain, const llvm::MCSubtargetInfo& subtarget, llvm::MCContext& context);
  ~Decoder();

  /// The instruction that `bytes` start with, if they hold all of one.
  std::optional<Decoding> decode(std::span<const std::uint8_t> bytes);

 private:
  Toolchain& toolchain_;
  const llvm::MCSubtargetInfo& subtarget_;
  std::unique_ptr<llvm::MCDisassembler> disassembler_;
};

std::vector<DecodedInstruction> disassemble(Toolchain& toolchain, const DisassemblyJob& job, Progress& progress);

}  // namespace gfxasm::mc
