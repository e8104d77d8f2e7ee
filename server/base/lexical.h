// Finds statements, comments and operands in assembly text by the rules of LLVM's lexer, without parsing them.
// Every function takes any text, however broken, and ranges are offsets into that text.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "base/text_range.h"

namespace gfxasm {

inline bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

inline bool is_line_end(char character) {
  return character == '\n' || character == '\r';
}

/// A character of a name or of a number.
inline bool is_word_character(char character) {
  static constexpr auto table = [] {
    std::array<bool, 256> result{};
    for (const char member : std::string_view("_.$0123456789")) result[member] = true;
    for (int letter = 0; letter < 26; ++letter) result['a' + letter] = result['A' + letter] = true;
    return result;
  }();
  return table[static_cast<unsigned char>(character)];
}

/// The name or number that starts at `offset`; empty if none does.
TextRange word_from(std::string_view text, Offset offset);

/// The name or number that holds or ends at `offset`; empty if none does.
TextRange word_around(std::string_view text, Offset offset);

/// Passes over spaces, tabs and `/* */` comments, which may hold line ends.
Offset skip_blanks(std::string_view text, Offset offset);

struct StatementExtent {
  /// From the first token to the last. Empty for a blank line or a line of comment.
  TextRange range;
  /// The comment that runs to the line end, with its `;`, `//` or `#`. If there is none, empty and at the line end.
  TextRange comment;
};

/// Scans from `offset` to the line end that ends the statement there.
StatementExtent scan_statement(std::string_view text, Offset offset);

/// Calls `visit(StatementExtent)` for each line from `offset` on, until it returns false.
template <typename Visitor>
void for_each_statement(std::string_view text, Offset offset, Visitor visit) {
  while (offset < text.size()) {
    const StatementExtent extent = scan_statement(text, offset);
    if (!visit(extent)) return;
    offset = extent.comment.end + 1;
  }
}

/// `statement` without the labels in front of it.
TextRange without_labels(std::string_view text, TextRange statement);

/// The mnemonic and then each operand and modifier of `statement`. Commas are optional and are left out, spaces
/// inside an expression do not split it, and the `::` of a VOPD pair is a part of its own.
std::vector<TextRange> split_statement(std::string_view text, TextRange statement);

/// What stands between the first two double quotes in `range`.
std::optional<TextRange> quoted_part(std::string_view text, TextRange range);

}  // namespace gfxasm
