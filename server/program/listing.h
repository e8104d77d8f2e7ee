// What `llvm-objdump -d` prints, be it by itself or for roc-obj or RGA, and what a debugger prints of the same code.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gfxasm {

/// The words in a comment such as `// 000000000040: 8006FF06 00000000`. Empty for any other.
std::vector<std::uint32_t> listed_words(std::string_view comment);

/// True if one of the first statements is a line that only a listing has.
bool is_listing(std::string_view text);

/// The listing as assembly of the same length that gives the same code: headers, tables, relocations, data sections and
/// address columns are blank, and `<name>:` is a label with its name in the same place.
std::string masked_listing(std::string_view text);

}  // namespace gfxasm
