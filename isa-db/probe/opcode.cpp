#include "probe/opcode.h"

#include <llvm/MC/MCInst.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "base/strings.h"
#include "isa/instructions.h"
#include "probe/llvm_target.h"

// libLLVMAMDGPUUtils exports this, but Debian ships no header for it (AMDGPUBaseInfo.h, LLVM 22).
namespace llvm::AMDGPU {  // NOLINT(readability-identifier-naming)
enum class OpName : std::uint8_t;
OpName getOperandIdxName(std::uint16_t opcode, std::int16_t index);  // NOLINT(readability-identifier-naming)
}  // namespace llvm::AMDGPU

namespace gfxasm::probe {
namespace {

// LLVM keeps operand names as numbers only. Each row names the slots of one opcode, and so gives those numbers a name.
constexpr auto witnesses = std::to_array<std::string_view>({
    "BUFFER_LOAD_SBYTE_D16_BOTHEN_gfx10 vdata vaddr srsrc soffset offset cpol swz vdata_in",
    "CLUSTER_LOAD_ASYNC_TO_LDS_B128_SADDR_gfx1250 vdst saddr vaddr offset cpol",
    "DS_BVH_STACK_PUSH8_POP1_RTN_B32_gfx12 vdst addr addr_in data0 data1 offset",
    "DS_PARAM_LOAD_gfx12 vdst attr attrchan waitvdst waitvsrc",
    "DS_WRITE2ST64_B32_gfx10 addr data0 data1 offset0 offset1 gds",
    "EXP_DONE_gfx10 tgt src0 src1 src2 src3 vm compr en",
    "IMAGE_ATOMIC_ADD_NORTN_V1_V1_gfx90a vdata vaddr srsrc dmask unorm cpol r128 lwe da",
    "IMAGE_BVH8_INTERSECT_RAY_gfx12 vdata ray_origin_out ray_dir_out vaddr0 vaddr1 vaddr2 vaddr3 vaddr4 rsrc",
    "IMAGE_GATHER4H_V2_V1_gfx12 vdata vaddr0 rsrc samp dmask dim unorm cpol r128 a16 tfe lwe d16",
    "IMAGE_SAMPLE_C_CD_CL_O_V1_V12_nsa_gfx10 vdata vaddr0 vaddr1 vaddr2 vaddr3 vaddr4 vaddr5 vaddr6 vaddr7 vaddr8 "
    "vaddr9 vaddr10 vaddr11 srsrc ssamp dmask dim unorm cpol r128 a16 tfe lwe d16",
    "S_ATOMIC_ADD_IMM_RTN_gfx10 sdst sdata sbase offset cpol",
    "S_SETREG_IMM32_B32_gfx10 imm simm16",
    "TBUFFER_LOAD_FORMAT_D16_XYZW_BOTHEN_gfx10 vdata vaddr srsrc soffset offset format cpol swz",
    "V_ADD_F16_sdwa_gfx10 vdst src0_modifiers src0 src1_modifiers src1 clamp omod dst_sel dst_unused src0_sel src1_sel",
    "V_CVT_SCALE_PK16_BF16_BF6_e64_gfx1250 vdst src0 src1 scale_sel",
    "V_CVT_SR_BF8_F16_fake16_e64_dpp8_gfx1250 vdst old src0_modifiers src0 src1_modifiers src1 vdst_in byte_sel op_sel "
    "dpp8 fi",
    "V_DOT2_F32_BF16_dpp_gfx11 vdst old src0_modifiers src0 src1_modifiers src1 src2_modifiers src2 clamp op_sel "
    "op_sel_hi neg_lo neg_hi dpp_ctrl row_mask bank_mask bound_ctrl fi",
    "V_DUAL_ADD_F32_e32_X_DOT2C_F32_BF16_e32_e96_gfx1250 vdstX vdstY src0X_modifiers src0X vsrc1X_modifiers vsrc1X "
    "src0Y_modifiers src0Y vsrc1Y_modifiers vsrc1Y src2Y",
    "V_DUAL_DOT2C_F32_BF16_e32_X_BITOP2_B32_e64_e96_gfx1250 vdstX vdstY src0X_modifiers src0X vsrc1X_modifiers vsrc1X "
    "src2X src0Y vsrc1Y bitop3",
    "V_DUAL_FMAAK_F32_X_FMAAK_F32_gfx11 vdstX vdstY src0X vsrc1X immX src0Y vsrc1Y imm",
    "V_DUAL_FMA_F32_e64_X_FMA_F32_e64_e96_gfx1250 vdstX vdstY src0X_modifiers src0X vsrc1X_modifiers vsrc1X "
    "vsrc2X_modifiers vsrc2X src0Y_modifiers src0Y vsrc1Y_modifiers vsrc1Y vsrc2Y_modifiers vsrc2Y",
    "V_INTERP_P10_F16_F32_inreg_fake16_gfx11 vdst src0_modifiers src0 src1_modifiers src1 src2_modifiers src2 clamp "
    "op_sel waitexp",
    "V_INTERP_P1LL_F16_gfx10 vdst src0_modifiers src0 attr attrchan high clamp omod",
    "V_MFMA_F32_16X16X16BF16_1K_gfx90a_acd vdst src0 src1 src2 cbsz abid blgp",
    "V_PERMLANE16_SWAP_B32_e32_gfx1250 vdst src0_out vdst_in src0",
    "V_SMFMAC_F32_16X16X128_BF8_BF8_gfx940 vdst src0 src1 idx cbsz abid src2",
    "V_SWAPREL_B32_gfx10 vdst vdst1 src0 src1",
    "V_SWMMAC_BF16F32_16X16X64_BF16_w32_twoaddr_gfx1250 vdst src0_modifiers src0 src1_modifiers src1 srcTiedDef src2 "
    "index_key matrix_a_reuse matrix_b_reuse neg_lo neg_hi",
    "V_SWMMAC_BF16_16X16X32_BF16_w64_twoaddr_gfx12 vdst src0_modifiers src0 src1_modifiers src1 srcTiedDef src2 "
    "index_key neg_lo neg_hi",
    "V_SWMMAC_F16_16X16X128_BF8_BF8_w32_twoaddr_gfx1250 vdst src0 src1 srcTiedDef src2 index_key matrix_a_reuse "
    "matrix_b_reuse",
    "V_WMMA_SCALE16_F32_16X16X128_F8F6F4_f4_f4_w32_gfx1250 vdst src0 src1 src2_modifiers src2 scale_src0 scale_src1 "
    "matrix_a_fmt matrix_b_fmt matrix_a_scale matrix_b_scale matrix_a_scale_fmt matrix_b_scale_fmt matrix_a_reuse "
    "matrix_b_reuse neg_lo neg_hi",
});

// `AMDGPU::OperandType` from `OPERAND_FIRST_TARGET` on (SIDefines.h, LLVM 22): sources that may be literals, sources
// that may only be inline constants, a barrier number, the three literals, and accumulators.
constexpr auto operand_types = std::to_array<std::string_view>(
    {"i32",    "i64",   "i16",   "f32", "f64", "bf16", "f16",  "2xbf16", "2xf16", "2xf16", "2xi16",
     "2xf16",  "2xi32", "2xf32", "i16", "i32", "i64",  "bf16", "f16",    "f32",   "f64",   "2xi16",
     "2xbf16", "2xf16", "i32",   "f32", "f16", "f64",  "i32",  "f32",    "f64"});
constexpr size_t first_literal_type = 25;

using SlotNames = std::map<llvm::AMDGPU::OpName, std::string_view>;

SlotNames learn_slot_names(const llvm::MCInstrInfo& instructions) {
  SlotNames names;
  for (const std::string_view witness : witnesses) {
    const std::vector<std::string_view> words = split(witness, " ");
    unsigned number = 0;
    while (number < instructions.getNumOpcodes() && std::string_view(instructions.getName(number)) != words[0])
      ++number;
    bool fits = number < instructions.getNumOpcodes() && instructions.get(number).getNumOperands() == words.size() - 1;
    for (size_t index = 1; fits && index < words.size(); ++index) {
      const auto name = llvm::AMDGPU::getOperandIdxName(number, index - 1);
      fits = names.emplace(name, words[index]).first->second == words[index];
    }
    if (!fits) throw std::runtime_error("this row of `witnesses` no longer fits LLVM: " + std::string(witness));
  }
  return names;
}

std::vector<std::string> implicit_names(llvm::ArrayRef<llvm::MCPhysReg> registers) {
  std::vector<std::string> names;
  for (const llvm::MCPhysReg number : registers) {
    std::string name = lower_case(llvm_target().registers->getName(number));
    if (name.ends_with("_lo")) name.resize(name.size() - 3);
    names.push_back(name == "flat_scr" ? "flat_scratch" : name);
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

bool follows_wave_size(const llvm::MCOperandInfo& operand) {
  static const auto wave32 = llvm_target().subtarget({isa::find_chip("gfx1100"), 32});
  static const auto wave64 = llvm_target().subtarget({isa::find_chip("gfx1100"), 64});
  const llvm::MCRegisterClass* const narrow = llvm_target().register_class(operand, *wave32);
  const llvm::MCRegisterClass* const wide = llvm_target().register_class(operand, *wave64);
  return narrow != nullptr && wide != nullptr && narrow->getSizeInBits() != wide->getSizeInBits();
}

Slot slot_of(const llvm::MCInstrDesc& description, unsigned index, const SlotNames& names) {
  const llvm::MCOperandInfo& operand = description.operands()[index];
  const auto name = names.find(llvm::AMDGPU::getOperandIdxName(description.getOpcode(), index));
  const size_t type = operand.OperandType - size_t{llvm::MCOI::OPERAND_FIRST_TARGET};
  return {.name = name == names.end() ? "" : name->second,
          .type = type < operand_types.size() ? operand_types[type] : "",
          .is_definition = index < description.getNumDefs(),
          .is_register = operand.RegClass >= 0,
          .is_label = operand.OperandType == llvm::MCOI::OPERAND_PCREL,
          .is_literal = type >= first_literal_type && type < first_literal_type + 3,
          .is_lane_mask = follows_wave_size(operand),
          .tied_to = description.getOperandConstraint(index, llvm::MCOI::TIED_TO)};
}

/// LLVM names no operand of some scalar opcodes.
void name_the_rest(Opcode& opcode) {
  static constexpr std::array<std::string_view, 4> sources{"src0", "src1", "src2", "src3"};
  size_t source_count = 0;
  for (Slot& slot : opcode.slots) {
    if (!slot.name.empty() || slot.tied_to >= 0) continue;
    if (slot.is_definition) {
      slot.name = opcode.has(Trait::Salu) ? "sdst" : "vdst";
    } else {
      slot.name = slot.is_register || !slot.type.empty() ? sources.at(source_count++) : "simm16";
    }
  }
}

std::string family_key(const Opcode& opcode) {
  if (opcode.is_image()) return opcode.mnemonic + (opcode.slots[0].is_definition ? " returning" : "");
  std::string key(opcode.name);
  constexpr std::string_view formats = "F8F6F4_f8_f8";
  if (const size_t start = key.find("F8F6F4_f"); start != std::string::npos)
    key.replace(start, formats.size(), formats);
  return key;
}

std::string mnemonic_of(unsigned number) {
  llvm::MCInst instruction;
  instruction.setOpcode(number);
  const char* const text = llvm_target().printer->getMnemonic(instruction).first;
  const std::vector<std::string_view> words = split(text == nullptr ? "" : text, " \t");
  return words.empty() ? "" : isa::split_mnemonic(words[0]).name;
}

std::vector<Opcode> describe_opcodes() {
  const llvm::MCInstrInfo& instructions = *llvm_target().instructions;
  const SlotNames names = learn_slot_names(instructions);
  std::map<std::string, unsigned> families;
  std::vector<Opcode> result(instructions.getNumOpcodes());
  for (unsigned number = 0; number < result.size(); ++number) {
    const llvm::MCInstrDesc& description = instructions.get(number);
    if (description.isPseudo()) continue;
    Opcode& opcode = result[number];
    opcode = {.number = number,
              .name = instructions.getName(number),
              .mnemonic = mnemonic_of(number),
              .traits = description.TSFlags,
              .implicit_reads = implicit_names(description.implicit_uses()),
              .implicit_writes = implicit_names(description.implicit_defs())};
    for (unsigned index = 0; index < description.getNumOperands(); ++index) {
      opcode.slots.push_back(slot_of(description, index, names));
    }
    name_the_rest(opcode);
    opcode.family = families.emplace(family_key(opcode), number).first->second;
  }
  return result;
}

}  // namespace

int Opcode::slot_named(std::string_view slot_name) const {
  const auto found = std::ranges::find(slots, slot_name, &Slot::name);
  return found == slots.end() ? -1 : static_cast<int>(found - slots.begin());
}

const std::vector<Opcode>& opcodes() {
  static const std::vector<Opcode> all = describe_opcodes();
  return all;
}

}  // namespace gfxasm::probe
