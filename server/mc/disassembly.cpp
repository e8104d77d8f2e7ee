#include "mc/disassembly.h"

#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "mc/toolchain.h"

namespace gfxasm::mc {
namespace {

constexpr size_t word_bytes = 4;
constexpr size_t longest_instruction_bytes = 20;

/// LLVM 22 reads the constant of `v_fmaak_f32` and its kin as if it were an inline constant's code, so that 0xf2 comes
/// out as 1.0. The constant is the instruction's last word.
void restore_mandatory_literal(llvm::MCInst& instruction, const llvm::MCInstrInfo& info,
                               llvm::ArrayRef<std::uint8_t> bytes) {
  const llvm::StringRef name = info.getName(instruction.getOpcode());
  if ((!name.contains("AK_F") && !name.contains("MK_F")) || name.contains("_F64")) return;
  const llvm::ArrayRef<llvm::MCOperandInfo> operands = info.get(instruction.getOpcode()).operands();
  for (size_t index = 0; index < std::min<size_t>(operands.size(), instruction.size()); ++index) {
    llvm::MCOperand& operand = instruction.getOperand(index);
    if (operand.isImm() && operands[index].RegClass < 0 &&
        operands[index].OperandType >= llvm::MCOI::OPERAND_FIRST_TARGET) {
      operand.setImm(llvm::support::endian::read32le(bytes.end() - word_bytes));
    }
  }
}

}  // namespace

std::vector<DecodedInstruction> disassemble(Toolchain& toolchain, const DisassemblyJob& job, Progress& progress) {
  const llvm::MCSubtargetInfo& subtarget = toolchain.subtarget(job.target, std::string(default_triple));
  llvm::MCContext context(subtarget.getTargetTriple(), &toolchain.asm_info(), &toolchain.register_info(), &subtarget);
  const std::unique_ptr<llvm::MCDisassembler> disassembler(toolchain.target().createMCDisassembler(subtarget, context));
  // LLVM crashes on an instruction whose literal is cut off, so it gets spare bytes, and using them means failure.
  std::vector<std::uint8_t> padded = job.bytes;
  padded.resize(padded.size() + longest_instruction_bytes);

  std::vector<DecodedInstruction> decoded;
  for (Offset offset = 0; offset < job.bytes.size(); offset += decoded.back().size_bytes) {
    decoded.push_back({.offset_bytes = offset, .size_bytes = word_bytes});
    progress.statement = offset + 1;
    if (std::ranges::count(job.casualties, offset + 1, &Casualty::statement) > 0) continue;
    llvm::MCInst instruction;
    std::uint64_t size = 0;
    const llvm::ArrayRef<std::uint8_t> rest = llvm::ArrayRef(padded).drop_front(offset);
    if (disassembler->getInstruction(instruction, size, rest, offset, llvm::nulls()) == llvm::MCDisassembler::Fail ||
        offset + size > job.bytes.size()) {
      continue;
    }
    restore_mandatory_literal(instruction, toolchain.instruction_info(), rest.take_front(size));
    std::string text = toolchain.print(instruction, subtarget);
    // The printer marks operands that make no sense with a comment.
    if (text.find("/*") != std::string::npos) continue;
    decoded.back().size_bytes = size;
    decoded.back().text = std::move(text);
  }
  return decoded;
}

}  // namespace gfxasm::mc
