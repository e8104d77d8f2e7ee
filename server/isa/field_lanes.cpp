#include "isa/field_lanes.h"

#include <bit>
#include <vector>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm::isa {
namespace {

/// "3,2,1,0".
std::string selector_list(std::uint64_t selectors, int count) {
  const int bits_each = std::countr_zero(static_cast<unsigned>(count));
  std::vector<std::string> lanes;
  lanes.reserve(count);
  for (int lane = 0; lane < count; ++lane) lanes.push_back(std::to_string((selectors >> (lane * bits_each)) % count));
  return joined(lanes, ",");
}

std::string permutation_text(std::uint64_t selectors, int count) {
  return formatted("lanes 0-{} of each group of {} read its lanes {}", count - 1, count,
                   selector_list(selectors, count));
}

std::string_view fixed_control_meaning(std::uint64_t control) {
  switch (control) {
    case 0x130: return "wave_shl:1: lane i reads lane i+1, and lane 63 has no source";
    case 0x134: return "wave_rol:1: lane i reads lane i+1, and lane 63 reads lane 0";
    case 0x138: return "wave_shr:1: lane i reads lane i-1, and lane 0 has no source";
    case 0x13c: return "wave_ror:1: lane i reads lane i-1, and lane 0 reads lane 63";
    case 0x140: return "row_mirror: lane i of each row of 16 reads its lane 15-i";
    case 0x141: return "row_half_mirror: lane i of each group of 8 reads its lane 7-i";
    case 0x142: return "row_bcast:15: each row of 16 reads the last lane of the row before";
    case 0x143: return "row_bcast:31: lanes 32-63 read lane 31";
    default: return "a reserved value";
  }
}

/// Lane i reads lane ((i & keep) | set) ^ flip, within each 32 lanes.
std::string bit_mask_swizzle(unsigned keep, unsigned set, unsigned flip) {
  if (keep == 31 && set == 0 && std::has_single_bit(flip)) {
    return formatted("swizzle(SWAP,{0}): neighbouring groups of {0} change places", flip);
  }
  if (keep == 31 && set == 0 && flip != 0 && std::has_single_bit(flip + 1)) {
    return formatted("swizzle(REVERSE,{0}): each group of {0} lanes is reversed", flip + 1);
  }
  const unsigned group = 32 - keep;
  if (group > 1 && std::has_single_bit(group) && set < group && flip == 0) {
    return formatted("swizzle(BROADCAST,{0},{1}): each group of {0} lanes reads its lane {1}", group, set);
  }
  return formatted("lane i of each 32 reads lane ((i & {:#x}) | {:#x}) ^ {:#x}", keep, set, flip);
}

}  // namespace

std::string dpp_control_meaning(const Chip& chip, std::uint64_t control) {
  const std::uint64_t count = control & 15;
  if (control <= 0xff) return formatted("quad_perm:[{}]: {}", selector_list(control, 4), permutation_text(control, 4));
  switch (control >> 4) {
    case 0x10: return formatted("row_shl:{0}: lane i of each row of 16 reads its lane i+{0}, if there is one", count);
    case 0x11: return formatted("row_shr:{0}: lane i of each row of 16 reads its lane i-{0}, if there is one", count);
    case 0x12: return formatted("row_ror:{0}: lane i of each row of 16 reads its lane i-{0}, wrapping round", count);
    case 0x15:
      return formatted("{0}:{1}: each row of 16 reads its lane {1}",
                       chip.generation == Generation::Gfx9 ? "row_newbcast" : "row_share", count);
    case 0x16: return formatted("row_xmask:{0}: lane i of each row of 16 reads its lane i^{0}", count);
    default: return std::string(fixed_control_meaning(control));
  }
}

std::string dpp8_meaning(std::uint64_t selectors) {
  return permutation_text(selectors, 8);
}

std::string dpp_mask_meaning(const Target& target, std::string_view name, std::uint64_t mask) {
  const bool is_row = name == "row_mask";
  const int size = is_row ? 16 : 4;
  const int groups = is_row ? target.wave_size / size : 4;
  std::vector<std::string> written;
  for (int group = 0; group < groups; ++group) {
    if (((mask >> group) & 1) != 0) written.push_back(formatted("{}-{}", group * size, group * size + size - 1));
  }
  if (written.empty()) return "no lane is written";
  if (std::ssize(written) == groups) return is_row ? "every row is written" : "every bank is written";
  return formatted("only lanes {} {}are written", listed(written, "and"), is_row ? "" : "of each row ");
}

std::string swizzle_meaning(const Target& target, std::uint64_t offset) {
  if (target.generation() >= Generation::Gfx9 && offset >= 0xe000) {
    return formatted("swizzle(FFT,{}): the exchange of lanes for a step of an FFT", offset & 31);
  }
  if (target.generation() >= Generation::Gfx9 && offset >= 0xc000) {
    const std::uint64_t direction = (offset >> 10) & 1;
    if ((offset & 31) != 0) {
      return formatted("a rotation {} by {} that keeps the bits {:#x} of each lane's number",
                       direction == 0 ? "left" : "right", (offset >> 5) & 31, offset & 31);
    }
    return formatted("swizzle(ROTATE,{0},{1}): lane i of each 32 reads lane i{2}{1}, wrapping round", direction,
                     (offset >> 5) & 31, direction == 0 ? '+' : '-');
  }
  if (offset >= 0x8000)
    return formatted("swizzle(QUAD_PERM,{}): {}", selector_list(offset, 4), permutation_text(offset, 4));
  return bit_mask_swizzle(offset & 31, (offset >> 5) & 31, (offset >> 10) & 31);
}

}  // namespace gfxasm::isa
