#pragma once

#include <string_view>
#include <vector>

#include "base/text_range.h"

namespace gfxasm {

/// True for `1b` and `1f`, which name the nearest label `1:` before and after.
bool is_numeric_label_reference(std::string_view word);

std::vector<TextRange> numeric_label_references(std::string_view text);

}  // namespace gfxasm
