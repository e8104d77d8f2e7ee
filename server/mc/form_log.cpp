#include "mc/form_log.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "mc/recording_streamer.h"
#include "mc/toolchain.h"

namespace gfxasm::mc {
namespace {

/// `isReg` denies a register with a modifier, such as `-v1`, and only printing tells that from an expression.
bool names_register(const llvm::MCParsedAsmOperand& operand, const llvm::MCAsmInfo& info) {
  if (operand.isReg()) return true;
  if (operand.isImm() || operand.isToken()) return false;
  llvm::SmallString<64> description;
  llvm::raw_svector_ostream stream(description);
  operand.print(stream, info);
  return description.starts_with("<register");
}

/// Pairs the registers of an `MCInst` with the written operands, whose order differs.
class OperandMatcher {
 public:
  explicit OperandMatcher(std::span<const Operand> operands)
      : operands_(operands.first(std::min<size_t>(operands.size(), 64))) {}

  /// The first operand that names `registers` and is not yet taken. A tied source is its destination once more.
  std::int8_t take(Register registers, bool may_share) {
    std::int8_t shared = -1;
    for (size_t index = 0; index < operands_.size(); ++index) {
      if (operands_[index].registers != registers) continue;
      if (!taken_[index]) {
        taken_[index] = true;
        return static_cast<std::int8_t>(index);
      }
      if (shared < 0 && may_share) shared = static_cast<std::int8_t>(index);
    }
    return shared;
  }

 private:
  std::span<const Operand> operands_;
  std::array<bool, 64> taken_{};
};

}  // namespace

TextRange FormLog::opcode_name(unsigned opcode) {
  const auto [entry, is_new] = opcode_names_.try_emplace(opcode);
  if (is_new) entry->second = run_.records.add_string(run_.toolchain.instruction_info().getName(opcode));
  return entry->second;
}

Slice FormLog::add_operands(std::string_view statement, const llvm::OperandVector& parsed) {
  std::vector<Operand>& operands = run_.records.operands;
  const Index first = operands.size();
  for (const TextRange part : split_statement(statement, TextRange::between(0, statement.size()))) {
    if (part.begin > 0) operands.push_back({.range = part});
  }
  for (const auto& operand : parsed) {
    if (!names_register(*operand, run_.toolchain.asm_info())) continue;
    const Offset offset = operand->getStartLoc().getPointer() - statement.data();
    const auto written = std::find_if(operands.begin() + first, operands.end(),
                                      [&](const Operand& each) { return each.range.contains(offset); });
    if (written == operands.end()) continue;
    // An image's addresses may be a list in brackets, which is one operand of several registers.
    if (written->registers.file == RegisterFile::None)
      written->registers = run_.toolchain.registers()[operand->getReg()];
  }
  return {first, static_cast<Index>(operands.size() - first)};
}

Slice FormLog::add_accesses(const llvm::MCInst& instruction, Slice operands) {
  std::vector<RegisterAccess>& accesses = run_.records.accesses;
  const Index first = accesses.size();
  const llvm::MCInstrDesc& description = run_.toolchain.instruction_info().get(instruction.getOpcode());
  OperandMatcher matcher(std::span(run_.records.operands).subspan(operands.first, operands.count));
  for (unsigned index = 0; index < instruction.size(); ++index) {
    if (!instruction.getOperand(index).isReg()) continue;
    const Register registers = run_.toolchain.registers()[instruction.getOperand(index).getReg()];
    if (registers.file == RegisterFile::None) continue;
    const bool is_written = index < description.getNumDefs();
    const int tied_to = description.getOperandConstraint(index, llvm::MCOI::TIED_TO);
    const bool is_tied = tied_to >= 0 && first + tied_to < accesses.size();
    accesses.push_back({registers, is_written ? Access::Write : Access::Read,
                        is_tied ? accesses[first + tied_to].operand : matcher.take(registers, true)});
  }
  const auto add_implicit = [&](llvm::ArrayRef<llvm::MCPhysReg> list, Access access) {
    for (const llvm::MCPhysReg number : list) {
      Register registers = run_.toolchain.registers()[number];
      const bool is_lane_mask = registers.file == RegisterFile::Vcc || registers.file == RegisterFile::Exec;
      // LLVM's tables name the 64-bit masks for both wave sizes. Only the 64-bit scalar operations mean them in wave32.
      if (is_lane_mask && run_.job.options.target.wave_size == 32 &&
          !run_.toolchain.instruction_info().getName(instruction.getOpcode()).contains("EXEC_B64")) {
        registers.count = 1;
      }
      accesses.push_back(
          {registers, access, registers.file == RegisterFile::Vcc ? matcher.take(registers, false) : std::int8_t{-1}});
    }
  };
  add_implicit(description.implicit_defs(), Access::Write);
  add_implicit(description.implicit_uses(), Access::Read);
  return {first, static_cast<Index>(accesses.size() - first)};
}

Index FormLog::add(std::string_view statement, const llvm::OperandVector& parsed, const Emitted& emitted) {
  Form form{.awaits_address = emitted.depends_on_layout,
            .opcode = opcode_name(emitted.instruction.getOpcode()),
            .operands = add_operands(statement, parsed)};
  form.accesses = add_accesses(emitted.instruction, form.operands);
  form.size_bytes = std::min(emitted.bytes.size(), form.byte_storage.size());
  std::copy_n(emitted.bytes.begin(), form.size_bytes, form.byte_storage.begin());
  if (run_.job.options.wants_canonical_text) {
    form.canonical = run_.records.add_string(run_.toolchain.print(emitted.instruction, run_.subtarget));
  }
  run_.records.forms.push_back(form);
  return run_.records.forms.size() - 1;
}

}  // namespace gfxasm::mc
