// Spells out the immediates of scalar instructions that pack several things into one number.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "isa/target.h"

namespace gfxasm::isa {

/// What `immediate` says as the operand of `mnemonic`, a clause for each part: the counters of a wait, a `hwreg`, a
/// `sendmsg`, the delays of `s_delay_alu`, the banks of `s_set_vgpr_msb`, a branch's distance. Any other is a number.
std::vector<std::string> spell_immediate(const Target& target, std::string_view mnemonic, std::uint16_t immediate);

}  // namespace gfxasm::isa
