#include "probe/ranges.h"

#include <bit>
#include <cstdlib>

#include "base/format.h"

namespace gfxasm::probe {

std::int64_t find_edge(std::int64_t good, std::int64_t bad, const std::function<bool(std::int64_t)>& holds) {
  const std::int64_t step = bad > good ? 1 : -1;
  // Most fields end just short of a power of two.
  if (std::abs(bad - good) > 1 && holds(bad - step)) return bad - step;
  while (std::abs(bad - good) > 1) {
    const std::int64_t middle = good + (bad - good) / 2;
    (holds(middle) ? good : bad) = middle;
  }
  return good;
}

isa::ValueRange find_range(const FieldEncoder& encode, std::int64_t known) {
  const auto assembles = [&](std::int64_t value) { return encode(value).has_value(); };
  const std::optional<std::string> zero = encode(0);
  isa::ValueRange range;
  std::int64_t good = known;
  // Offsets are wide, and the instructions that have them are slow to parse.
  constexpr std::int64_t shortcut = 2048;
  if (const auto bytes = zero ? encode(shortcut) : std::nullopt; bytes && bytes != zero) good = shortcut;
  auto beyond = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(good) + 1));
  for (; beyond < (std::int64_t{1} << 40); good = beyond, beyond *= 2) {
    const std::optional<std::string> bytes = encode(beyond);
    range.is_cut = bytes && (zero ? bytes == zero : encode(beyond + known) == encode(known));
    if (!bytes || range.is_cut) break;
  }
  range.max = find_edge(good, beyond, assembles);
  if (!zero) {
    range.min = find_edge(known, 0, assembles);
  } else if (!range.is_cut && assembles(-1)) {
    range.min = find_edge(-1, -beyond - 1, assembles);
  }
  return range;
}

std::string range_field(const isa::ValueRange& range) {
  return formatted(" range={}..{}{}", range.min, range.max, range.is_cut ? " cut" : "");
}

}  // namespace gfxasm::probe
