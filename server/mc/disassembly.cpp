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
#include <array>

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

Decoder::Decoder(Toolchain& toolchain, const llvm::MCSubtargetInfo& subtarget, llvm::MCContext& context)
    : toolchain_(toolchain),
      subtarget_(subtarget),
      disassembler_(toolchain.target().createMCDisassembler(subtarget, context)) {}

Decoder::~Decoder() = default;

std::optional<Decoding> Decoder::decode(std::span<const std::uint8_t> bytes) {
  // LLVM crashes on an instruction whose literal is cut off, so it gets spare bytes, and using them means failure.
  std::array<std::uint8_t, 2 * longest_instruction_bytes> padded{};
  std::copy_n(bytes.begin(), std::min(bytes.size(), longest_instruction_bytes), padded.begin());
  Decoding decoding;
  std::uint64_t size = 0;
  if (disassembler_->getInstruction(decoding.instruction, size, padded, 0, llvm::nulls()) ==
          llvm::MCDisassembler::Fail ||
      size > bytes.size()) {
    return std::nullopt;
  }
  decoding.size_bytes = size;
  restore_mandatory_literal(decoding.instruction, toolchain_.instruction_info(),
                            llvm::ArrayRef(padded).take_front(size));
  decoding.text = toolchain_.print(decoding.instruction, subtarget_);
  // The printer marks operands that make no sense with a comment.
  if (decoding.text.find("/*") != std::string::npos) return std::nullopt;
  return decoding;
}

std::vector<DecodedInstruction> disassemble(Toolchain& toolchain, const DisassemblyJob& job, Progress& progress) {
  const llvm::MCSubtargetInfo& subtarget = toolchain.subtarget({.target = job.target});
  llvm::MCContext context(subtarget.getTargetTriple(), &toolchain.asm_info(), &toolchain.register_info(), &subtarget);
  Decoder decoder(toolchain, subtarget, context);
  std::vector<DecodedInstruction> decoded;
  for (Offset offset = 0; offset < job.bytes.size(); offset += decoded.back().size_bytes) {
    decoded.push_back({.offset_bytes = offset, .size_bytes = word_bytes});
    progress.statement = offset + 1;
    if (std::ranges::count(job.casualties, offset + 1, &Casualty::statement) > 0) continue;
    if (std::optional<Decoding> decoding = decoder.decode(std::span(job.bytes).subspan(offset))) {
      decoded.back().size_bytes = decoding->size_bytes;
      decoded.back().text = std::move(decoding->text);
    }
  }
  return decoded;
}

}  // namespace gfxasm::mc
