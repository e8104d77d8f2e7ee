#pragma once

#include <vector>

#include "program/register.h"

namespace llvm {
class MCRegisterInfo;
}

namespace gfxasm::mc {

/// Translates LLVM's register numbers. It goes by their names, since Debian ships no AMDGPU header that has them.
class RegisterTable {
 public:
  explicit RegisterTable(const llvm::MCRegisterInfo& info);

  Register operator[](unsigned llvm_register);

 private:
  const llvm::MCRegisterInfo& info_;
  std::vector<Register> known_;
};

}  // namespace gfxasm::mc
