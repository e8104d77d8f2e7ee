#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace gfxasm::flow {

/// The values that a 32-bit register may hold, as a few ranges. Where more would be needed, it grows instead.
class ValueSet {
 public:
  /// Every value.
  ValueSet() : ValueSet(between(0, ~std::uint32_t{0})) {}
  /// From `first` to `last`, through zero if `last` is the lower.
  static ValueSet between(std::uint32_t first, std::uint32_t last);
  static ValueSet only(std::uint32_t value) { return between(value, value); }
  static ValueSet none() { return ValueSet(0); }

  bool is_empty() const { return count_ == 0; }
  bool is_full() const { return count_ == 1 && ranges_[0] == Range{0, ~std::uint32_t{0}}; }
  std::optional<std::uint32_t> single() const;

  ValueSet intersected(const ValueSet& other) const;
  ValueSet complement() const;
  /// With `addend` added to each value, modulo 2^32.
  ValueSet shifted(std::uint32_t addend) const;

  size_t hash() const;
  bool operator==(const ValueSet&) const = default;

 private:
  struct Range {
    std::uint32_t first = 0;
    std::uint32_t last = 0;

    bool operator==(const Range&) const = default;
  };

  explicit ValueSet(int /*no_ranges*/) {}
  /// It must lie above all that are there.
  void append(Range range);

  /// Ascending, and apart from each other. The unused ones are zero.
  std::array<Range, 5> ranges_{};
  std::uint32_t count_ = 0;
};

}  // namespace gfxasm::flow
