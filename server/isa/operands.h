// The comma-separated operands of an instruction.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "isa/value_range.h"

namespace gfxasm::isa {

enum class OperandRole : std::uint8_t { Read, Written, Both };

enum class OperandKind : std::uint8_t {
  /// A register, or a constant where `takes_inline` or `takes_literal` says so.
  Register,
  /// One fixed word, `token`.
  Token,
  /// An integer within `range`.
  Integer,
  /// The constant that always follows the instruction, as K does in `v_fmaak_f32`.
  Literal,
  Label,
  /// `hwreg(...)`. This kind and the next six also take an integer within `range`.
  HardwareRegister,
  /// `sendmsg(...)`.
  Message,
  /// `vmcnt(0) lgkmcnt(0)`.
  WaitCounters,
  /// `depctr_va_vdst(0)`.
  DependencyCounters,
  /// `instid0(VALU_DEP_1) | instskip(NEXT)`.
  AluDelay,
  /// `gpr_idx(SRC0,DST)`.
  GprIndexMode,
  /// `UC_VERSION_GFX11`.
  Version,
  /// `mrt0`. No comma follows it.
  ExportTarget,
  /// `attr0.x`.
  Attribute,
  /// `p10`.
  InterpolationSlot,
};

/// How the assembler reads a constant in an operand. Integers may be signed, unsigned or plain bits.
enum class ValueType : std::uint8_t {
  Unknown,
  I16,
  I32,
  I64,
  F16,
  Bf16,
  F32,
  F64,
  PackedI16,
  PackedI32,
  PackedF16,
  PackedBf16,
  PackedF32,
};

/// "f32", "2xf16"; empty for `Unknown`.
std::string_view name_of(ValueType type);

struct Operand {
  /// LLVM's name, such as "vdst", "src0", "saddr" or "simm16".
  std::string_view name;
  OperandRole role = OperandRole::Read;
  OperandKind kind = OperandKind::Register;
  ValueType type = ValueType::Unknown;
  /// It may be left out, as `vcc` in `v_cmp_eq_f32 v0, v1` and the offset of `s_load_dword` may.
  bool is_optional = false;
  /// One bit a lane, so that its width or its token follows the wave size.
  bool is_lane_mask = false;
  /// For `Token`, the word: "off", "vcc", "vcc_lo", "m0". For `Register`, "off" if that may stand in its place.
  std::string_view token;

  bool takes_vgpr = false;
  bool takes_agpr = false;
  /// Trap temporaries fit wherever SGPRs do.
  bool takes_sgpr = false;
  /// The field could hold an SGPR, but the other operands already fill the constant bus.
  bool is_bus_limited = false;
  /// It must be in the same file, VGPRs or AGPRs, as the other operands that have this set.
  bool shares_file = false;
  /// Which of "vcc", "exec", "m0", "null", "scc" and "lds_direct" fit. For 32 bits, "vcc" and "exec" mean `_lo`.
  std::vector<std::string_view> special_registers;

  /// The width in the form's example. 16 means a half, `v0.l` or `v0.h`, in whose place an SGPR is written whole.
  int bits = 0;
  /// Every width, if modifiers decide it (see `Modifier::resizes`); otherwise empty.
  std::vector<int> widths_bits;
  /// The first VGPR or AGPR must be a multiple of this.
  int vector_alignment = 1;
  /// The first SGPR must be a multiple of this.
  int scalar_alignment = 1;
  /// 127 where the field spends a bit on choosing the half.
  int last_vgpr = 255;
  /// The most entries of an image address written as `[v0, v4, v9]`; 0 if it takes no list. If the address is longer,
  /// the last entry is a tuple of the rest, from gfx11 on.
  int list_limit = 0;
  /// More than one register must be written as a list.
  bool needs_list = false;
  /// The width of each entry, where the list has one fixed shape, as for ray tracing.
  std::vector<int> list_bits;

  bool takes_inline = false;
  bool takes_literal = false;
  bool takes_literal64 = false;
  bool takes_neg = false;
  bool takes_abs = false;
  bool takes_sext = false;

  std::optional<ValueRange> range;

  /// How many 32-bit registers the example uses.
  int register_count() const { return (bits + 31) / 32; }
};

class Row;

/// Reads an `operand` row of isa-db/generated/forms.txt.
Operand operand_from(const Row& row);

}  // namespace gfxasm::isa
