// The parts of LLVM's AMDGPU target that do not depend on the chip.
#pragma once

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>

#include <memory>

#include "isa/target.h"

namespace gfxasm::probe {

struct LlvmTarget {
  llvm::Triple triple{"amdgcn-amd-amdhsa"};
  llvm::MCTargetOptions options;
  const llvm::Target* target = nullptr;
  std::unique_ptr<llvm::MCRegisterInfo> registers;
  std::unique_ptr<llvm::MCInstrInfo> instructions;
  std::unique_ptr<llvm::MCAsmInfo> syntax;
  std::unique_ptr<llvm::MCInstPrinter> printer;

  /// With the features that gfxasm assembles with.
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget(const isa::Target& chip_target) const;
  /// Null if the operand is no register on that subtarget.
  const llvm::MCRegisterClass* register_class(const llvm::MCOperandInfo& operand,
                                              const llvm::MCSubtargetInfo& subtarget) const;
};

const LlvmTarget& llvm_target();

}  // namespace gfxasm::probe
