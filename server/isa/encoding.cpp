#include "isa/encoding.h"

#include <array>
#include <string>
#include <vector>

#include "base/strings.h"
#include "isa/encoding_data.h"

namespace gfxasm::isa {
namespace {

enum Extension : std::uint8_t { None, Dpp, Dpp8, Sdwa };

struct Family {
  std::string_view chips;
  int prefix_width = 0;
  std::uint64_t prefix = 0;
  /// Indexed by `Extension`.
  std::array<std::string, 4> names;
};

const std::vector<Family>& families() {
  static const std::vector<Family> table = [] {
    std::vector<Family> rows;
    for (const std::string_view line : data_lines("data/layouts/families.txt")) {
      const std::vector<std::string_view> words = split(line, " ");
      const std::string name(words.at(2));
      rows.push_back({.chips = words[0],
                      .prefix_width = static_cast<int>(words[1].size()),
                      .prefix = std::stoull(std::string(words[1]), nullptr, 2),
                      .names = {name, name + " DPP", name + " DPP8", name + " SDWA"}});
    }
    return rows;
  }();
  return table;
}

/// A special code in src0 announces the extra word.
Extension extension_of(std::string_view family, Generation generation, std::span<const std::uint8_t> bytes) {
  const bool is_short = family == "VOP1" || family == "VOP2" || family == "VOPC";
  const bool is_long = (family == "VOP3" || family == "VOP3P") && generation >= Generation::Gfx11;
  if ((!is_short && !is_long) || generation < Generation::Gfx8 || bytes.size() != (is_short ? 8 : 12)) return None;
  const std::uint64_t src0 = bits_at(bytes, is_short ? 0 : 32, 9);
  if (src0 == 250) return Dpp;
  if (src0 == 249 && generation <= Generation::Gfx10) return Sdwa;
  return (src0 == 233 || src0 == 234) && generation >= Generation::Gfx10 ? Dpp8 : None;
}

}  // namespace

std::uint64_t bits_at(std::span<const std::uint8_t> bytes, int low, int width) {
  std::uint64_t value = 0;
  for (int bit = low + width - 1; bit >= low; --bit) {
    const size_t index = bit / 8;
    value = (value << 1) | (index < bytes.size() ? (bytes[index] >> (bit % 8)) & 1 : 0);
  }
  return value;
}

std::string_view encoding_name(const Target& target, std::span<const std::uint8_t> bytes) {
  if (bytes.size() < 4 || bytes.size() % 4 != 0) return {};
  for (const Family& family : families()) {
    if (bits_at(bytes, 32 - family.prefix_width, family.prefix_width) != family.prefix) continue;
    if (!selects(family.chips, *target.chip)) continue;
    // The half that loads the scales can also stand alone, as an instruction of 64 bits.
    if (family.names[None] == "VOP3PX2" && bytes.size() != 16) continue;
    return family.names[extension_of(family.names[None], target.generation(), bytes)];
  }
  return {};
}

}  // namespace gfxasm::isa
