#include "mc/form_log.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "base/strings.h"
#include "mc/opcode_facts.h"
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

Form FormLog::blank_form(const llvm::MCInst& instruction) {
  const auto [entry, is_new] = blank_forms_.try_emplace(instruction.getOpcode());
  if (is_new) {
    const llvm::MCInstrInfo& info = run_.toolchain.instruction_info();
    const std::string_view mnemonic = run_.toolchain.mnemonic(instruction);
    entry->second = {.opcode = run_.records.add_string(info.getName(instruction.getOpcode())),
                     .mnemonic = run_.records.add_string(mnemonic),
                     .traits = traits_of(info.get(instruction.getOpcode()), mnemonic)};
  }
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
                        is_tied ? accesses[first + tied_to].operand : matcher.take(registers, true),
                        role_of(description, index)});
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

/// A form that depends on layout gets one more value at the end, which `CodePlacement` fills in.
Slice FormLog::add_values(const llvm::MCInst& instruction, bool depends_on_layout) {
  std::vector<FieldValue>& values = run_.records.values;
  const Index first = values.size();
  const llvm::MCInstrDesc& description = run_.toolchain.instruction_info().get(instruction.getOpcode());
  FieldValue open;
  for (unsigned index = 0; index < instruction.size(); ++index) {
    const llvm::MCOperand& operand = instruction.getOperand(index);
    FieldValue field{.role = operand.isReg() ? FieldRole::None : role_of(description, index)};
    if (field.role == FieldRole::None) continue;
    if (operand.isImm()) {
      values.push_back({field.role, operand.getImm()});
    } else if (depends_on_layout) {
      open = field;
    } else if (operand.isExpr() && operand.getExpr()->evaluateAsAbsolute(field.value)) {
      values.push_back(field);
    }
  }
  if (depends_on_layout) values.push_back(open);
  return {first, static_cast<Index>(values.size() - first)};
}

/// LLVM's tables show these as plain writes of a whole register.
void FormLog::add_partial_write(Form& form) {
  constexpr std::int64_t whole_dword = 6;
  constexpr std::int64_t unused_preserve = 2;
  std::vector<RegisterAccess>& accesses = run_.records.accesses;
  if (form.accesses.count == 0 || accesses[form.accesses.first].access != Access::Write) return;
  RegisterAccess& written = accesses[form.accesses.first];
  const std::string_view mnemonic = form.mnemonic.in(run_.records.strings);
  const std::span<const FieldValue> values =
      std::span(run_.records.values).subspan(form.values.first, form.values.count);
  const auto holds = [&](FieldRole role, std::int64_t value) {
    return std::ranges::any_of(values,
                               [&](const FieldValue& each) { return each.role == role && each.value == value; });
  };
  if (mnemonic.starts_with("s_cmov") ||
      (holds(FieldRole::DstUnused, unused_preserve) && !holds(FieldRole::DstSel, whole_dword))) {
    accesses.push_back({written.registers, Access::Read, written.operand, FieldRole::Kept});
    ++form.accesses.count;
  } else if (form.has(Trait::Loads) && written.registers.count == 1 && contains(mnemonic, "_d16") &&
             !contains(mnemonic, "_xy") && run_.job.options.target.generation() >= isa::Generation::Gfx9) {
    written.registers.half = contains(mnemonic, "_d16_hi") ? RegisterHalf::High : RegisterHalf::Low;
  }
}

Index FormLog::finish(Form form, const llvm::MCInst& instruction) {
  form.accesses = add_accesses(instruction, form.operands);
  form.values = add_values(instruction, form.awaits_address);
  add_partial_write(form);
  run_.records.forms.push_back(form);
  return run_.records.forms.size() - 1;
}

Index FormLog::add(std::string_view statement, const llvm::OperandVector& parsed, const Emitted& emitted) {
  Form form = blank_form(emitted.instruction);
  form.awaits_address = emitted.depends_on_layout;
  if (std::ranges::any_of(emitted.instruction, &llvm::MCOperand::isExpr) && emitted.depends_on_layout)
    form.traits |= std::uint64_t{1} << static_cast<unsigned>(Trait::NamesLabel);
  form.operands = add_operands(statement, parsed);
  form.size_bytes = std::min(emitted.bytes.size(), form.byte_storage.size());
  std::copy_n(emitted.bytes.begin(), form.size_bytes, form.byte_storage.begin());
  if (run_.job.options.wants_canonical_text) {
    form.canonical = run_.records.add_string(run_.toolchain.print(emitted.instruction, run_.subtarget));
  }
  return finish(form, emitted.instruction);
}

Index FormLog::add_decoded(const llvm::MCInst& instruction, std::span<const std::uint8_t> bytes,
                           std::string_view text) {
  Form form = blank_form(instruction);
  form.size_bytes = bytes.size();
  std::ranges::copy(bytes, form.byte_storage.begin());
  form.canonical = run_.records.add_string(text);
  return finish(form, instruction);
}

}  // namespace gfxasm::mc
