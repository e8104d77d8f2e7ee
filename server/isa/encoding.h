// Tells the encoding of an instruction from its bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "isa/target.h"

namespace gfxasm::isa {

/// The family of the one instruction that `bytes` holds, as AMD's manuals name it: "SOP2", "VOP3", "VGLOBAL". A word
/// of DPP, DPP8 or SDWA controls is named after it: "VOP2 DPP". Empty if the target has no such encoding.
/// The text lives as long as the program.
std::string_view encoding_name(const Target& target, std::span<const std::uint8_t> bytes);

/// `width` bits of an instruction from bit `low` up, at most 64. Bits beyond its end read as 0.
std::uint64_t bits_at(std::span<const std::uint8_t> bytes, int low, int width);

/// The low `width` bits of `value`, 1 to 64, read as two's complement.
inline std::int64_t sign_extended(std::uint64_t value, int width) {
  return static_cast<std::int64_t>(value << (64 - width)) >> (64 - width);
}

}  // namespace gfxasm::isa
