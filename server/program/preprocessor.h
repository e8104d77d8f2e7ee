// gfxasm does not run the C preprocessor. It follows what it can without moving any text, and says what it could not.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/text_range.h"

namespace gfxasm {

struct Preprocessing {
  /// The first directive.
  TextRange first;
  /// The text with `#define NAME NUMBER` turned into `.set`, and without continuation lines and the branches that the
  /// preprocessor would leave out if nothing else were defined.
  std::string masked;
  /// The macros that are no plain numbers.
  std::set<std::string, std::less<>> opaque_names;
  /// Branches, kept or not, whose condition rests on something that the file does not say.
  std::vector<TextRange> uncertain;
  bool has_includes = false;
};

/// Nothing unless the text has a directive that cannot be meant as a `#` comment.
std::optional<Preprocessing> read_preprocessing(std::string_view text);

}  // namespace gfxasm
