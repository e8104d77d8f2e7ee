#include "probe/line.h"

#include "base/format.h"
#include "base/strings.h"
#include "isa/instructions.h"
#include "probe/modifier_spellings.h"

namespace gfxasm::probe {
namespace {

/// Splits at the spaces that stand outside brackets.
std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  int depth = 0;
  size_t begin = 0;
  for (size_t end = 0; end <= text.size(); ++end) {
    const char character = end < text.size() ? text[end] : ' ';
    if (character == '(' || character == '[') ++depth;
    if (character == ')' || character == ']') --depth;
    if (depth > 0 || (character != ' ' && character != '\t')) continue;
    if (end > begin) words.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return words;
}

}  // namespace

std::string Register::text() const {
  if (file == 'n') return "null";
  if (bits <= 32) return file + std::to_string(index) + (bits == 16 && file == 'v' ? ".l" : "");
  return formatted("{}[{}:{}]", file, index, index + count() - 1);
}

std::string Line::text() const {
  std::string result;
  result.reserve(160);
  result.append(before).append(mnemonic).append(suffix);
  for (size_t index = 0; index < operands.size(); ++index) {
    result.append(index == 0 || (index == 1 && is_export) ? " " : ", ").append(operands[index]);
  }
  for (const std::string& modifier : modifiers) result.append(" ").append(modifier);
  result.append(after);
  return result;
}

Line Line::with_operand(size_t index, std::string operand) const {
  Line line = *this;
  line.operands[index] = std::move(operand);
  return line;
}

Line Line::without_operand(size_t index) const {
  Line line = *this;
  line.operands.erase(line.operands.begin() + index);
  return line;
}

Line parse_line(std::string_view printed) {
  const std::vector<std::string_view> words = words_of(printed);
  if (words.empty()) return {};
  const isa::TypedMnemonic typed = isa::split_mnemonic(words[0]);
  Line line{.mnemonic = typed.name, .suffix = std::string(typed.suffix)};
  line.is_export = line.mnemonic == "exp" || line.mnemonic == "export";
  for (size_t index = 1; index < words.size(); ++index) {
    const std::string_view word = words[index].substr(0, words[index].size() - (words[index].ends_with(',') ? 1 : 0));
    if (find_spelling(modifier_name(word)) != nullptr) {
      line.modifiers.emplace_back(word);
    } else if (!line.operands.empty() && !line.is_export && !words[index - 1].ends_with(',')) {
      // Wait counters are several words, but one operand.
      line.operands.back().append(" ").append(word);
    } else {
      line.operands.emplace_back(word);
    }
  }
  return line;
}

std::string_view modifier_name(std::string_view modifier) {
  return modifier.substr(0, modifier.find(':'));
}

}  // namespace gfxasm::probe
