// Other forms of one text, for comparing it or for putting it into a sentence.
#pragma once

#include <string>
#include <string_view>

namespace gfxasm {

/// These two change ASCII letters only.
std::string upper_case(std::string_view text);
std::string capitalised(std::string text);

/// Without any spaces and tabs.
std::string without_blanks(std::string_view text);

/// With one space for each run of blanks and line ends, and none at either end.
std::string on_one_line(std::string_view text);

}  // namespace gfxasm
