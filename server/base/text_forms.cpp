#include "base/text_forms.h"

#include <algorithm>

#include "base/strings.h"

namespace gfxasm {
namespace {

char upper(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

}  // namespace

std::string upper_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), upper);
  return result;
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = upper(text[0]);
  return text;
}

std::string without_blanks(std::string_view text) {
  return joined(split(text, " \t"), "");
}

std::string on_one_line(std::string_view text) {
  return joined(split(text, " \t\r\n"), " ");
}

}  // namespace gfxasm
