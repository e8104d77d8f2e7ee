#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>

#include "mc/run.h"

namespace gfxasm::mc {

struct Emitted;

/// Fills in `forms`, `operands`, `accesses` and `values`.
class FormLog {
 public:
  explicit FormLog(Run& run) : run_(run) {}

  /// `statement` lies in LLVM's buffer, into which `parsed` points. Returns the form's index.
  Index add(std::string_view statement, const llvm::OperandVector& parsed, const Emitted& emitted);
  Index add_decoded(const llvm::MCInst& instruction, std::span<const std::uint8_t> bytes, std::string_view text);

 private:
  Index finish(Form form, const llvm::MCInst& instruction);
  Slice add_values(const llvm::MCInst& instruction, bool depends_on_layout);
  void add_partial_write(Form& form);
  Slice add_operands(std::string_view statement, const llvm::OperandVector& parsed);
  Slice add_accesses(const llvm::MCInst& instruction, Slice operands);
  /// A form with what follows from the opcode alone.
  Form blank_form(const llvm::MCInst& instruction);

  Run& run_;
  llvm::DenseMap<unsigned, Form> blank_forms_;
};

}  // namespace gfxasm::mc
