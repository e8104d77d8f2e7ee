// The fields that move data between lanes: DPP and the LDS swizzle.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "isa/target.h"

namespace gfxasm::isa {

/// The modifier that `control` stands for, a colon, and which lane each lane reads.
std::string dpp_control_meaning(const Chip& chip, std::uint64_t control);
std::string dpp8_meaning(std::uint64_t selectors);

/// The lanes that `row_mask` or `bank_mask` lets write.
std::string dpp_mask_meaning(const Target& target, std::string_view name, std::uint64_t mask);

/// The pattern that the offset of `ds_swizzle_b32` stands for.
std::string swizzle_meaning(const Target& target, std::uint64_t offset);

}  // namespace gfxasm::isa
