#include "base/utf8.h"

#include <locale>

namespace gfxasm {

Character character_at(std::string_view text, size_t offset) {
  const auto first = static_cast<unsigned char>(text[offset]);
  if (first < 0x80) return {first, 1};
  static const auto& codec = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* const begin = reinterpret_cast<const char8_t*>(text.data() + offset);
  const char8_t* read = begin;
  char32_t code_point = 0;
  char32_t* written = nullptr;
  std::mbstate_t state{};
  codec.in(state, begin, begin + (text.size() - offset), read, &code_point, &code_point + 1, written);
  if (read == begin) return {replacement_character, 1};
  return {code_point, static_cast<unsigned>(read - begin)};
}

bool is_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  const auto is_zero = [&](size_t at) { return bytes[at] == '\0'; };
  return bytes.size() >= 4 && is_zero(0) != is_zero(1) && is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3);
}

std::string printable(std::string_view text) {
  std::string result;
  for (size_t offset = 0; offset < text.size();) {
    const auto [code, size] = character_at(text, offset);
    const bool is_control = (code < 0x20 && code != '\t') || (code >= 0x7F && code < 0xA0);
    const bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    result += is_control || reorders || code == replacement_character ? "\uFFFD" : text.substr(offset, size);
    offset += size;
  }
  return result;
}

}  // namespace gfxasm
