#pragma once

#include <string>
#include <string_view>

namespace gfxasm {

constexpr char32_t replacement_character = 0xFFFD;
constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

struct Character {
  char32_t code_point;
  unsigned size_bytes;
};

/// The character at `offset`, which must be inside `text`. A byte that is not UTF-8, as in a Latin-1 comment, is one
/// replacement character.
Character character_at(std::string_view text, size_t offset);

/// True if the bytes start with UTF-16's byte order mark, or with ASCII characters that take two bytes each.
bool is_utf16(std::string_view bytes);

/// `text` made fit to show: bytes that are not UTF-8, control characters other than tabs, and the marks that reorder
/// text each become one replacement character.
std::string printable(std::string_view text);

}  // namespace gfxasm
