#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gfxasm {

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view left, std::string_view right);
bool contains(std::string_view text, std::string_view part);

/// Where the last of any of `parts` starts, or `npos`. It searches megabytes at the speed of memory.
size_t last_place_of(std::string_view text, std::initializer_list<std::string_view> parts);

/// Drops spaces, tabs and line ends from both ends.
std::string_view trimmed(std::string_view text);

/// The pieces between any of the `separators`. Empty pieces are left out.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

template <typename Strings>
std::string joined(const Strings& parts, std::string_view separator) {
  std::string text;
  bool is_first = true;
  for (const auto& part : parts) {
    if (!is_first) text += separator;
    text += part;
    is_first = false;
  }
  return text;
}

/// "a", "a or b", "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);

/// "1 byte", "8 bytes".
std::string counted(std::uint64_t count, std::string_view noun);

/// Reads an integer as the assembler does: a sign, then decimal, `0x`, `0b`, or octal after a leading zero.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// "05 18 ce d1".
std::string hex_bytes(std::span<const std::uint8_t> bytes);

/// "D1CE1805", as listings print little-endian 32-bit words. Bytes beyond the last whole word are left out.
std::string hex_words(std::span<const std::uint8_t> bytes);

}  // namespace gfxasm
