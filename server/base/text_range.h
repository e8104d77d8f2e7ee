#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace gfxasm {

/// A count of bytes from the start of a text. No text that gfxasm accepts reaches 4 GiB.
using Offset = std::uint32_t;

/// The bytes from `begin` up to, but not including, `end`.
struct TextRange {
  Offset begin = 0;
  Offset end = 0;

  static TextRange between(size_t begin, size_t end) { return {static_cast<Offset>(begin), static_cast<Offset>(end)}; }
  /// Where `part`, a view into `text`, lies.
  static TextRange of(std::string_view part, std::string_view text) {
    return between(part.data() - text.data(), part.data() - text.data() + part.size());
  }

  Offset size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool contains(Offset offset) const { return begin <= offset && offset < end; }
  bool contains(TextRange other) const { return begin <= other.begin && other.end <= end; }
  /// True also at the end, where a cursor stands after typing.
  bool touches(Offset offset) const { return begin <= offset && offset <= end; }
  bool overlaps(TextRange other) const { return begin < other.end && other.begin < end; }
  TextRange shifted(Offset distance) const { return {begin + distance, end + distance}; }
  std::string_view in(std::string_view text) const { return text.substr(begin, size()); }

  auto operator<=>(const TextRange&) const = default;
};

}  // namespace gfxasm
