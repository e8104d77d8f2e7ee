#include "flow/value_set.h"

#include <algorithm>
#include <span>

namespace gfxasm::flow {
namespace {

constexpr std::uint32_t highest_value = ~std::uint32_t{0};

}  // namespace

ValueSet ValueSet::between(std::uint32_t first, std::uint32_t last) {
  ValueSet set = none();
  if (last < first) set.append({0, last});
  set.append({first, last < first ? highest_value : last});
  return set;
}

void ValueSet::append(Range range) {
  if (count_ > 0 && (count_ == ranges_.size() || ranges_[count_ - 1].last + 1 == range.first)) {
    ranges_[count_ - 1].last = range.last;
  } else {
    ranges_[count_++] = range;
  }
}

std::optional<std::uint32_t> ValueSet::single() const {
  return count_ == 1 && ranges_[0].first == ranges_[0].last ? std::optional(ranges_[0].first) : std::nullopt;
}

ValueSet ValueSet::intersected(const ValueSet& other) const {
  ValueSet set = none();
  for (const Range& mine : std::span(ranges_).first(count_)) {
    for (const Range& theirs : std::span(other.ranges_).first(other.count_)) {
      const Range shared{std::max(mine.first, theirs.first), std::min(mine.last, theirs.last)};
      if (shared.first <= shared.last) set.append(shared);
    }
  }
  return set;
}

ValueSet ValueSet::complement() const {
  ValueSet set = none();
  std::uint32_t next = 0;
  for (const Range& range : std::span(ranges_).first(count_)) {
    if (range.first > next) set.append({next, range.first - 1});
    if (range.last == highest_value) return set;
    next = range.last + 1;
  }
  set.append({next, highest_value});
  return set;
}

ValueSet ValueSet::shifted(std::uint32_t addend) const {
  // At most one range comes to lie across zero.
  std::array<Range, std::tuple_size_v<decltype(ranges_)> + 1> moved;
  size_t count = 0;
  for (const Range& range : std::span(ranges_).first(count_)) {
    const Range next{range.first + addend, range.last + addend};
    if (next.last < next.first) moved[count++] = {0, next.last};
    moved[count++] = {next.first, next.last < next.first ? highest_value : next.last};
  }
  const std::span<Range> used = std::span(moved).first(count);
  std::ranges::rotate(used, std::ranges::min_element(used, {}, &Range::first));
  ValueSet set = none();
  for (const Range& range : used) set.append(range);
  return set;
}

size_t ValueSet::hash() const {
  size_t hash = 0;
  for (const Range& range : std::span(ranges_).first(count_))
    hash = (hash * 1000003 + range.first) * 1000003 + range.last;
  return hash;
}

}  // namespace gfxasm::flow
