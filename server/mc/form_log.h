#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>

#include "mc/run.h"

namespace gfxasm::mc {

struct Emitted;

/// Fills in `forms`, `operands` and `accesses`.
class FormLog {
 public:
  explicit FormLog(Run& run) : run_(run) {}

  /// `statement` lies in LLVM's buffer, into which `parsed` points. Returns the form's index.
  Index add(std::string_view statement, const llvm::OperandVector& parsed, const Emitted& emitted);

 private:
  Slice add_operands(std::string_view statement, const llvm::OperandVector& parsed);
  Slice add_accesses(const llvm::MCInst& instruction, Slice operands);
  TextRange opcode_name(unsigned opcode);

  Run& run_;
  llvm::DenseMap<unsigned, TextRange> opcode_names_;
};

}  // namespace gfxasm::mc
