#include "mc/opcode_facts.h"

#include <llvm/MC/MCInstrDesc.h>

#include <algorithm>
#include <array>

#include "base/strings.h"

// LLVM's static library has this function, and its installed headers do not.
namespace llvm::AMDGPU {  // NOLINT(readability-identifier-naming)
enum class OpName : std::uint8_t;
OpName getOperandIdxName(std::uint16_t opcode, std::int16_t index);  // NOLINT(readability-identifier-naming)
}  // namespace llvm::AMDGPU

namespace gfxasm::mc {
namespace {

struct FlagBit {
  int position;
  Trait trait;
};

/// Positions in `MCInstrDesc::TSFlags`, as in LLVM 22's SIDefines.h.
constexpr auto flag_bits = std::to_array<FlagBit>({
    {0, Trait::Salu},
    {1, Trait::Valu},
    {5, Trait::Sopk},
    {6, Trait::Sopp},
    {9, Trait::Vopc},
    {10, Trait::Vop3},
    {12, Trait::Vop3p},
    {13, Trait::Vintrp},
    {14, Trait::Sdwa},
    {15, Trait::Dpp},
    {16, Trait::Transcendental},
    {17, Trait::Buffer},
    {18, Trait::Buffer},
    {19, Trait::Smem},
    {20, Trait::Image},
    {21, Trait::Image},
    {22, Trait::Image},
    {23, Trait::Export},
    {24, Trait::Flat},
    {25, Trait::Ds},
    {28, Trait::LdsDirect},
    {29, Trait::Vinterp},
    {38, Trait::Tensor},
    {41, Trait::Async},
    {51, Trait::Global},
    {54, Trait::Mai},
    {56, Trait::Scratch},
    {57, Trait::Atomic},
    {58, Trait::Atomic},
    {58, Trait::ReturningAtomic},
    {59, Trait::Wmma},
    {62, Trait::Gws},
    {63, Trait::Swmmac},
});

template <typename... Traits>
constexpr std::uint64_t mask_of(Traits... traits) {
  return ((std::uint64_t{1} << static_cast<unsigned>(traits)) | ...);
}

/// LLVM leaves the flag off many of the DPP forms.
bool is_transcendental(std::string_view mnemonic) {
  constexpr auto stems = std::to_array<std::string_view>(
      {"v_exp_", "v_log_", "v_rcp_", "v_rsq_", "v_sqrt_", "v_sin_", "v_cos_", "v_tanh_"});
  return std::ranges::any_of(stems, [&](std::string_view stem) { return mnemonic.starts_with(stem); });
}

constexpr size_t name_count = 138;

/// By `llvm::AMDGPU::OpName`.
constexpr std::array<FieldRole, name_count> roles_by_name = [] {
  std::array<FieldRole, name_count> roles{};
  const auto give = [&](FieldRole role, std::initializer_list<int> names) {
    for (const int name : names) roles[name] = role;
  };
  give(FieldRole::Destination, {0, 84, 86, 115, 116, 121, 122});
  give(FieldRole::ScalarDestination, {48});
  give(FieldRole::Source0, {1, 124, 128});
  give(FieldRole::Source1, {24, 126, 130});
  give(FieldRole::Source2, {25, 131, 132, 134, 135});
  give(FieldRole::Kept, {22, 60});
  give(FieldRole::SparseAccumulator, {87});
  give(FieldRole::SparseIndex, {44});
  give(FieldRole::Scale, {82, 83});
  give(FieldRole::Address, {3, 11, 14, 55, 56, 57, 58, 107, 108, 109, 110, 111, 112, 113, 114});
  give(FieldRole::Data, {2, 8, 12, 50});
  give(FieldRole::SecondData, {15});
  give(FieldRole::ScalarAddress, {10, 51});
  give(FieldRole::ScalarOffset, {5});
  give(FieldRole::Resource, {4, 99});
  give(FieldRole::Sampler, {117, 119});
  give(FieldRole::Immediate, {49});
  give(FieldRole::Literal, {53, 136});
  give(FieldRole::Offset, {6});
  give(FieldRole::Offset0, {20});
  give(FieldRole::Offset1, {21});
  give(FieldRole::Gds, {13});
  give(FieldRole::CachePolicy, {7});
  give(FieldRole::Clamp, {31});
  give(FieldRole::Source0Modifiers, {30});
  give(FieldRole::Source1Modifiers, {65});
  give(FieldRole::Source2Modifiers, {70});
  give(FieldRole::DstSel, {66});
  give(FieldRole::DstUnused, {67});
  give(FieldRole::ByteSel, {72});
  give(FieldRole::ScaleSel, {73});
  give(FieldRole::Cbsz, {79});
  give(FieldRole::Blgp, {80});
  give(FieldRole::MatrixAFormat, {93});
  give(FieldRole::MatrixBFormat, {94});
  give(FieldRole::WaitExp, {77});
  give(FieldRole::WaitVaVdst, {16});
  give(FieldRole::WaitVmVsrc, {17});
  return roles;
}();

}  // namespace

std::uint64_t traits_of(const llvm::MCInstrDesc& description, std::string_view mnemonic) {
  std::uint64_t traits = 0;
  for (const FlagBit& bit : flag_bits) {
    if (((description.TSFlags >> bit.position) & 1) != 0) traits |= mask_of(bit.trait);
  }
  const auto has_any = [&](auto... each) { return (traits & mask_of(each...)) != 0; };
  if (has_any(Trait::Global, Trait::Scratch)) traits &= ~mask_of(Trait::Flat);
  if (has_any(Trait::Buffer, Trait::Image, Trait::Flat, Trait::Global, Trait::Scratch, Trait::Tensor)) {
    traits |= mask_of(Trait::Vmem);
    // LLVM calls whatever moves data to or from LDS a VALU instruction too.
    if (has_any(Trait::Valu) && !has_any(Trait::Async, Trait::Tensor)) traits |= mask_of(Trait::LdsDma);
  }
  if (has_any(Trait::Vmem, Trait::Smem, Trait::Ds, Trait::LdsDirect, Trait::Export)) {
    traits &= ~mask_of(Trait::Valu);
    if (description.mayLoad()) traits |= mask_of(Trait::Loads);
    if (description.mayStore()) traits |= mask_of(Trait::Stores);
  }
  if (mnemonic.starts_with("v_dual_")) traits |= mask_of(Trait::Dual, Trait::Valu);
  if (mnemonic.starts_with("v_dot")) traits |= mask_of(Trait::Dot);
  if (is_transcendental(mnemonic)) traits |= mask_of(Trait::Transcendental);
  if (contains(mnemonic, "_movrel") || mnemonic == "v_swaprel_b32") traits |= mask_of(Trait::Indexed);
  return traits;
}

FieldRole role_of(const llvm::MCInstrDesc& description, unsigned index) {
  if (index >= description.getNumOperands()) return FieldRole::None;
  const auto name = static_cast<size_t>(llvm::AMDGPU::getOperandIdxName(
      static_cast<std::uint16_t>(description.getOpcode()), static_cast<std::int16_t>(index)));
  if (name < name_count) return roles_by_name[name];
  // SOP1, VINTRP and a few buffer loads have no names for their operands.
  const bool is_scalar = (description.TSFlags & 1) != 0;
  if (index < description.getNumDefs()) return is_scalar ? FieldRole::ScalarDestination : FieldRole::Destination;
  if (!is_scalar) return FieldRole::None;
  return index == description.getNumDefs() ? FieldRole::Source0 : FieldRole::Kept;
}

}  // namespace gfxasm::mc
