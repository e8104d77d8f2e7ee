// What kind of instruction a form is, and what each of its registers and numbers is for.
#pragma once

#include <optional>

#include "program/program.h"

namespace gfxasm {

enum class Trait : std::uint8_t {
  /// Every scalar instruction but the memory ones: arithmetic, branches, waits and messages.
  Salu,
  /// Vector arithmetic, matrix instructions included, and no memory instruction.
  Valu,
  Sopk,
  Sopp,
  Vopc,
  Vop3,
  Vop3p,
  /// `v_dual_*`. Its accesses are those of both halves.
  Dual,
  Sdwa,
  Dpp,
  /// `v_interp_*` up to gfx10, which reads LDS.
  Vintrp,
  /// `v_interp_*` from gfx11, which reads registers.
  Vinterp,
  Transcendental,
  Dot,
  /// MFMA, SMFMAC, and the moves to and from AGPRs.
  Mai,
  Wmma,
  Swmmac,
  Smem,
  Buffer,
  Image,
  /// `flat_*` alone, whose address may lie in LDS.
  Flat,
  Global,
  Scratch,
  /// Any of the five above, or a tensor instruction.
  Vmem,
  Ds,
  Gws,
  /// `lds_param_load` and its kin.
  LdsDirect,
  Export,
  Loads,
  Stores,
  Atomic,
  ReturningAtomic,
  /// Moves data between memory and LDS, on the ordinary vector memory counter.
  LdsDma,
  Async,
  Tensor,
  /// Its register numbers are relative to M0, as those of `v_movrels_b32` are.
  Indexed,
  /// An operand is a label or another expression that layout decides. This belongs to the form, not to its opcode.
  NamesLabel,
};

enum class FieldRole : std::uint8_t {
  /// An implicit register, or a field that nothing asks about.
  None,
  /// The `vdst` field. An async load reads its LDS address from it.
  Destination,
  /// The `sdst` field. SOPK compares and `s_setreg_b32` read it.
  ScalarDestination,
  Source0,
  Source1,
  /// Also the accumulator of `v_fmac_f32` and of matrix instructions. For `v_swmmac_*`, the index.
  Source2,
  /// The old value of a destination that is written in part or under a condition.
  Kept,
  /// The accumulator of `v_swmmac_*`.
  SparseAccumulator,
  /// The index of `v_smfmac_*`.
  SparseIndex,
  Scale,
  /// In VGPRs.
  Address,
  /// `vdata`, `sdata` or `data0`. Buffer and image loads write it.
  Data,
  SecondData,
  /// `sbase` or `saddr`.
  ScalarAddress,
  ScalarOffset,
  Resource,
  Sampler,
  /// The 16 bits of SOPP and SOPK, with or without their sign.
  Immediate,
  /// The constant of `v_fmaak_f32`, `s_setreg_imm32_b32` and their kin.
  Literal,
  Offset,
  Offset0,
  Offset1,
  Gds,
  CachePolicy,
  Clamp,
  /// LLVM's bits: 1 neg, 2 abs or neg_hi, 4 op_sel, and 8 op_sel_hi or, for the first source, the destination's op_sel.
  Source0Modifiers,
  Source1Modifiers,
  Source2Modifiers,
  DstSel,
  DstUnused,
  ScaleSel,
  ByteSel,
  Cbsz,
  Blgp,
  MatrixAFormat,
  MatrixBFormat,
  /// The counts that `v_interp_*` and `lds_param_load` carry.
  WaitExp,
  WaitVaVdst,
  WaitVmVsrc,
};

/// Nothing if the field is absent, holds a register, or waits for the linker.
inline std::optional<std::int64_t> value_in(const Program& program, const Form& form, FieldRole role) {
  for (const FieldValue& field : program.values_of(form)) {
    if (field.role == role) return field.value;
  }
  return std::nullopt;
}

}  // namespace gfxasm
