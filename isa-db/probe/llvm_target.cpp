#include "probe/llvm_target.h"

#include <llvm/Support/TargetSelect.h>

#include <stdexcept>

namespace gfxasm::probe {

std::unique_ptr<llvm::MCSubtargetInfo> LlvmTarget::subtarget(const isa::Target& chip_target) const {
  std::string features;
  if (chip_target.generation() >= isa::Generation::Gfx10) {
    features = "+wavefrontsize" + std::to_string(chip_target.wave_size);
  }
  if (chip_target.generation() >= isa::Generation::Gfx11) features += ",+real-true16";
  return std::unique_ptr<llvm::MCSubtargetInfo>(
      target->createMCSubtargetInfo(triple, chip_target.chip->name, features));
}

const llvm::MCRegisterClass* LlvmTarget::register_class(const llvm::MCOperandInfo& operand,
                                                        const llvm::MCSubtargetInfo& subtarget) const {
  const int id = instructions->getOpRegClassID(operand, subtarget.getHwMode(llvm::MCSubtargetInfo::HwMode_RegInfo));
  return id < 0 ? nullptr : &registers->getRegClass(id);
}

const LlvmTarget& llvm_target() {
  static const LlvmTarget instance = [] {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmParser();
    LlvmTarget result;
    std::string error;
    result.target = llvm::TargetRegistry::lookupTarget(result.triple, error);
    if (result.target == nullptr) throw std::runtime_error(error);
    result.registers.reset(result.target->createMCRegInfo(result.triple));
    result.instructions.reset(result.target->createMCInstrInfo());
    result.syntax.reset(result.target->createMCAsmInfo(*result.registers, result.triple, result.options));
    result.printer.reset(
        result.target->createMCInstPrinter(result.triple, 0, *result.syntax, *result.instructions, *result.registers));
    return result;
  }();
  return instance;
}

}  // namespace gfxasm::probe
