#include "base/numeric_labels.h"

#include <algorithm>

#include "base/lexical.h"

namespace gfxasm {

bool is_numeric_label_reference(std::string_view word) {
  return word.size() > 1 && (word.ends_with('b') || word.ends_with('f')) &&
         std::all_of(word.begin(), word.end() - 1, is_digit);
}

std::vector<TextRange> numeric_label_references(std::string_view text) {
  std::vector<TextRange> references;
  for (Offset at = 0; at < text.size();) {
    const TextRange word = word_from(text, at);
    if (is_numeric_label_reference(word.in(text))) references.push_back(word);
    at = std::max(word.end, at + 1);
  }
  return references;
}

}  // namespace gfxasm
