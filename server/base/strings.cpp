#include "base/strings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

#include "base/format.h"

namespace gfxasm {
namespace {

/// Tests 32 places at once for three of the part's characters, which few places pass. glibc's `memmem` takes
/// a twentieth of the time of a large check.
size_t last_place_of_one(std::string_view text, std::string_view part) {
  using Chunk = char __attribute__((vector_size(16)));
  if (part.empty() || text.size() < part.size()) return text.rfind(part);
  const auto matches = [&](size_t place) {
    const auto at = [&](size_t offset) {
      Chunk chunk;
      std::memcpy(&chunk, text.data() + place + offset, sizeof chunk);
      return chunk == part[offset];
    };
    return at(0) & at(part.size() / 2) & at(part.size() - 1);
  };
  constexpr size_t step = 2 * sizeof(Chunk);
  size_t places = text.size() - part.size() + 1;
  for (; places >= step; places -= step) {
    const auto halves =
        std::bit_cast<std::array<std::uint64_t, 2>>(matches(places - step) | matches(places - step / 2));
    if ((halves[0] | halves[1]) == 0) continue;
    const size_t found = text.substr(places - step, step + part.size() - 1).rfind(part);
    if (found != std::string_view::npos) return places - step + found;
  }
  return text.substr(0, places + part.size() - 1).rfind(part);
}

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, lower, lower);
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

size_t last_place_of(std::string_view text, std::initializer_list<std::string_view> parts) {
  size_t last = std::string_view::npos;
  for (const std::string_view part : parts) {
    const size_t from = last + 1;
    const size_t found = last_place_of_one(text.substr(from), part);
    if (found != std::string_view::npos) last = from + found;
  }
  return last;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t begin = text.find_first_not_of(blanks);
  if (begin == std::string_view::npos) return text.substr(0, 0);
  return text.substr(begin, text.find_last_not_of(blanks) + 1 - begin);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t begin = 0; begin < text.size();) {
    const size_t end = std::min(text.find_first_of(separators, begin), text.size());
    if (end > begin) pieces.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  if (items.size() < 2) return joined(items, "");
  return formatted("{} {} {}", joined(std::span(items).first(items.size() - 1), ", "), conjunction, items.back());
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return formatted("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  int base = 10;
  if (text.size() > 1 && text[0] == '0') {
    base = lower(text[1]) == 'x' ? 16 : lower(text[1]) == 'b' ? 2 : 8;
    text.remove_prefix(base == 8 ? 1 : 2);
  }
  std::uint64_t magnitude = 0;
  const char* const last = text.data() + text.size();
  const auto [end, failure] = std::from_chars(text.data(), last, magnitude, base);
  if (failure != std::errc() || end != last) return std::nullopt;
  return static_cast<std::int64_t>(is_negative ? 0 - magnitude : magnitude);
}

std::string hex_bytes(std::span<const std::uint8_t> bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) text += formatted("{}{:02x}", text.empty() ? "" : " ", byte);
  return text;
}

std::string hex_words(std::span<const std::uint8_t> bytes) {
  std::string text;
  for (size_t at = 0; at + 4 <= bytes.size(); at += 4) {
    text += formatted("{}{:02X}{:02X}{:02X}{:02X}", at == 0 ? "" : " ", bytes[at + 3], bytes[at + 2], bytes[at + 1],
                      bytes[at]);
  }
  return text;
}

}  // namespace gfxasm
