#include "mc/toolchain.h"

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/raw_ostream.h>

#include "base/strings.h"
#include "mc/recording_streamer.h"
#include "program/assembler.h"

namespace gfxasm::mc {
namespace {

llvm::Triple hsa_triple() {
  return llvm::Triple(std::string(default_triple));
}

const llvm::Target* register_target() {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser();
  LLVMInitializeAMDGPUDisassembler();
  std::string error;
  const llvm::Target* const target = llvm::TargetRegistry::lookupTarget(hsa_triple(), error);
  // AMDGPU's own ELF streamer adds nothing to the general one; its directives live in a separate target streamer.
  llvm::TargetRegistry::RegisterELFStreamer(const_cast<llvm::Target&>(*target), make_recording_streamer);
  return target;
}

std::string features_of(const AssemblyOptions& options) {
  const isa::Target& target = options.target;
  std::vector<std::string> features;
  if (options.has_cu_mode) features.emplace_back("+cumode");
  if (target.wave_size != target.chip->default_wave_size()) features.emplace_back("+wavefrontsize64");
  for (const auto& [name, setting] : {std::pair{"xnack", target.xnack}, std::pair{"sramecc", target.sramecc}}) {
    if (setting != isa::FeatureSetting::Any)
      features.push_back((setting == isa::FeatureSetting::On ? "+" : "-") + std::string(name));
  }
  // With this, LLVM 22 takes 16-bit operands both with and without `.l` and `.h`, and encodes them alike.
  if (target.generation() >= isa::Generation::Gfx11) features.emplace_back("+real-true16");
  return joined(features, ",");
}

}  // namespace

Toolchain::Toolchain()
    : target_(register_target()),
      register_info_(target_->createMCRegInfo(hsa_triple())),
      asm_info_(target_->createMCAsmInfo(*register_info_, hsa_triple(), options_)),
      instruction_info_(target_->createMCInstrInfo()),
      printer_(target_->createMCInstPrinter(hsa_triple(), 0, *asm_info_, *instruction_info_, *register_info_)),
      registers_(*register_info_) {
  options_.MCUseDwarfDirectory = llvm::MCTargetOptions::EnableDwarfDirectory;
}

Toolchain::~Toolchain() = default;

void Toolchain::set_code_object_version(int version) {
  static llvm::cl::Option* const option = llvm::cl::getRegisteredOptions().lookup("amdhsa-code-object-version");
  option->reset();
  if (version != 0) option->addOccurrence(0, option->ArgStr, std::to_string(version));
}

const llvm::MCSubtargetInfo& Toolchain::subtarget(const AssemblyOptions& options) {
  const isa::Target& target = options.target;
  const std::string& triple = options.triple;
  const std::string features = features_of(options);
  auto& subtarget = subtargets_[triple + " " + std::string(target.chip->name) + " " + features];
  if (!subtarget) subtarget.reset(target_->createMCSubtargetInfo(llvm::Triple(triple), target.chip->name, features));
  return *subtarget;
}

std::string_view Toolchain::mnemonic(const llvm::MCInst& instruction) const {
  const char* const start = printer_->getMnemonic(instruction).first;
  const std::string_view text = start == nullptr ? "" : trimmed(start);
  std::string_view name = text.substr(0, text.find(' '));
  for (const std::string_view suffix : {"_dpp", "_sdwa", "_e32", "_e64"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  return name;
}

std::string Toolchain::print(const llvm::MCInst& instruction, const llvm::MCSubtargetInfo& subtarget) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  printer_->printInst(&instruction, 0, "", subtarget, stream);
  return std::string(trimmed(text));
}

}  // namespace gfxasm::mc
