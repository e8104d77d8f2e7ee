#pragma once

#include <llvm/MC/MCTargetOptions.h>

#include <map>
#include <memory>
#include <string>

#include "isa/target.h"
#include "mc/register_table.h"
#include "mc/statement_archive.h"

namespace llvm {
class MCAsmInfo;
class MCInst;
class MCInstPrinter;
class MCInstrInfo;
class MCSubtargetInfo;
class Target;
}  // namespace llvm

namespace gfxasm {
struct AssemblyOptions;
}

namespace gfxasm::mc {

/// What a warm worker keeps from one job to the next.
class Toolchain {
 public:
  Toolchain();
  ~Toolchain();

  const llvm::Target& target() const { return *target_; }
  const llvm::MCTargetOptions& options() const { return options_; }
  const llvm::MCRegisterInfo& register_info() const { return *register_info_; }
  const llvm::MCAsmInfo& asm_info() const { return *asm_info_; }
  const llvm::MCInstrInfo& instruction_info() const { return *instruction_info_; }
  RegisterTable& registers() { return registers_; }
  StatementArchive& archive() { return archive_; }

  const llvm::MCSubtargetInfo& subtarget(const AssemblyOptions& options);

  /// For the runs that follow; 0 for the default. LLVM has only a global option for it.
  static void set_code_object_version(int version);

  /// Without a suffix for the encoding.
  std::string_view mnemonic(const llvm::MCInst& instruction) const;
  /// The canonical spelling.
  std::string print(const llvm::MCInst& instruction, const llvm::MCSubtargetInfo& subtarget);

 private:
  const llvm::Target* target_;
  llvm::MCTargetOptions options_;
  std::unique_ptr<llvm::MCRegisterInfo> register_info_;
  std::unique_ptr<llvm::MCAsmInfo> asm_info_;
  std::unique_ptr<llvm::MCInstrInfo> instruction_info_;
  std::unique_ptr<llvm::MCInstPrinter> printer_;
  RegisterTable registers_;
  StatementArchive archive_;
  std::map<std::string, std::unique_ptr<llvm::MCSubtargetInfo>> subtargets_;
};

}  // namespace gfxasm::mc
