// The names that stand inside operands and modifiers: `HW_REG_MODE`, `vmcnt`, `BUF_FMT_32_FLOAT`, `mrt0`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "isa/target.h"
#include "isa/value_range.h"

namespace gfxasm::isa {

enum class SymbolSet : std::uint8_t {
  /// The first argument of `hwreg(...)`.
  HardwareRegister,
  /// The first argument of `sendmsg(...)`. Its `arguments` are its operations.
  Message,
  /// The second argument of `sendmsg(...)`. Its `range` is that of the stream, if one may follow.
  MessageOperation,
  /// `vmcnt`, as in `s_waitcnt vmcnt(0)`, with its `range`. The `_sat` spellings take any count, and have none.
  WaitCounter,
  /// `depctr_va_vdst`, with its `range`.
  DependencyCounter,
  /// `instid0`, `instskip` and `instid1` of `s_delay_alu`. The `arguments` of each are its values.
  DelayField,
  /// `VALU_DEP_1`.
  DelayDependency,
  /// `NEXT`.
  DelaySkip,
  /// The first argument of `swizzle(...)`. Its `arguments` name the ones that follow.
  SwizzleMode,
  /// `BUF_DATA_FORMAT_32`.
  DataFormat,
  /// `BUF_NUM_FORMAT_FLOAT`.
  NumberFormat,
  /// `BUF_FMT_32_FLOAT`.
  UnifiedFormat,
  /// `SQ_RSRC_IMG_2D`. LLVM also takes each without `SQ_RSRC_IMG_`.
  Dimension,
  LoadHint,
  StoreHint,
  AtomicHint,
  Scope,
  ExportTarget,
  /// `attr`, with the `range` of the number that follows it. Its `arguments` are the channels after the dot.
  Attribute,
  /// `p10`.
  InterpolationSlot,
  /// The arguments of `gpr_idx(...)`.
  GprIndexMode,
  /// The operand of `s_version`.
  Version,
};

/// "hwreg", "th_load".
std::string_view name_of(SymbolSet set);
std::vector<SymbolSet> symbol_sets();

struct SymbolicName {
  std::string_view name;
  /// The number that it stands for, if it stands for one.
  std::optional<std::int64_t> value;
  std::optional<ValueRange> range;
  std::vector<std::string_view> arguments;
  /// A line that uses it, and assembles.
  std::string_view example;
};

/// Empty if the target has no such operand. The list lives as long as the program.
const std::vector<SymbolicName>& symbolic_names(const Target& target, SymbolSet set);

/// Null if the target has no such name.
const SymbolicName* find_symbolic_name(const Target& target, SymbolSet set, std::string_view name);

std::vector<const Chip*> chips_with_symbolic_name(SymbolSet set, std::string_view name);

}  // namespace gfxasm::isa
