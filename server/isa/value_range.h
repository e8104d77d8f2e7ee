#pragma once

#include <cstdint>

namespace gfxasm::isa {

/// The integers that a field holds, both ends included.
struct ValueRange {
  std::int64_t min = 0;
  std::int64_t max = 0;
  /// LLVM takes larger values too, and silently drops their high bits.
  bool is_cut = false;

  bool contains(std::int64_t value) const { return value >= min && value <= max; }
  bool operator==(const ValueRange&) const = default;
};

}  // namespace gfxasm::isa
