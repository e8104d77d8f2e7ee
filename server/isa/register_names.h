// The registers that a target's assembler takes by name or by number.
#pragma once

#include <string_view>
#include <vector>

#include "isa/target.h"

namespace gfxasm::isa {

struct SpecialRegister {
  /// "vcc_lo", "m0", "src_shared_base".
  std::string_view name;
  /// The widths of the operands that take it: 32, 64 or both.
  std::vector<int> widths_bits;
  /// A scalar move may write it.
  bool is_writable = false;
  /// The name that LLVM prints for it, as "src_scc" for "scc".
  std::string_view printed_name;
};

/// The list lives as long as the program.
const std::vector<SpecialRegister>& special_registers(const Target& target);

/// Null if the target has none of that name. Names are in lower case.
const SpecialRegister* find_special_register(const Target& target, std::string_view name);

std::vector<const Chip*> chips_with_special_register(std::string_view name);

/// How many registers of each file may be named, from 0 up. gfx1250 has more VGPRs than that, behind `s_set_vgpr_msb`.
struct RegisterCounts {
  int vgprs = 0;
  int agprs = 0;
  int sgprs = 0;
  int ttmps = 0;
};

RegisterCounts register_counts(const Target& target);

}  // namespace gfxasm::isa
