#include "diagnose/refusals/wording.h"

#include <algorithm>
#include <bit>
#include <cctype>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm::refusals {

std::string quoted(std::string_view text) {
  size_t longest = 100;
  if (text.size() <= longest) return formatted("'{}'", text);
  while (longest > 0 && (static_cast<unsigned char>(text[longest]) & 0xc0) == 0x80) --longest;
  return formatted("'{}...'", text.substr(0, longest));
}

std::string named(const Part& part) {
  std::string value;
  if (part.kind == PartKind::Register) value = register_text(part.file, part.first, part.count);
  const std::string_view number = part.value ? trimmed(part.text.substr(part.text.find(':') + 1)) : part.name;
  if (part.integer && !parse_integer(number)) return formatted("{} ({})", quoted(part.text), *part.integer);
  return contains(part.text, value) ? quoted(part.text) : formatted("{} ({})", quoted(part.text), value);
}

std::string register_text(RegisterFile file, std::int64_t first, std::int64_t count) {
  const std::string_view prefix = file == RegisterFile::Vgpr   ? "v"
                                  : file == RegisterFile::Sgpr ? "s"
                                  : file == RegisterFile::Agpr ? "a"
                                                               : "ttmp";
  if (count != 1) return formatted("{}[{}:{}]", prefix, first, first + count - 1);
  return first < 0 ? formatted("{}[{}]", prefix, first) : formatted("{}{}", prefix, first);
}

std::string_view noun_of(RegisterFile file) {
  return file == RegisterFile::Vgpr   ? "VGPR"
         : file == RegisterFile::Agpr ? "AGPR"
         : file == RegisterFile::Ttmp ? "trap register"
                                      : "SGPR";
}

std::string slot_name(const Clause& clause, const isa::Operand& operand) {
  return formatted("{} of '{}'", operand.name, clause.name);
}

std::string range_text(isa::ValueRange range) {
  if (range.min == range.max) return formatted("only {}", range.min);
  std::string text = formatted("{} to {}", range.min, range.max);
  const std::uint64_t values = static_cast<std::uint64_t>(range.max) - range.min + 1;
  const bool is_signed = range.min == -range.max - 1;
  if (values < 64 || !std::has_single_bit(values) || (range.min != 0 && !is_signed)) return text;
  return formatted("{} ({} bits{})", text, std::countr_zero(values), is_signed ? ", signed" : "");
}

std::string as_clauses(std::string_view sentences) {
  std::string text;
  while (!sentences.empty()) {
    const size_t stop = sentences.find(". ");
    std::string sentence(sentences.substr(0, stop));
    sentences.remove_prefix(stop == std::string_view::npos ? sentences.size() : stop + 2);
    if (sentence.ends_with('.')) sentence.pop_back();
    if (sentence.size() > 1 && std::isupper(static_cast<unsigned char>(sentence[1])) == 0)
      sentence[0] = lower_case(sentence)[0];
    std::ranges::replace(sentence, '`', '\'');
    text += "; " + sentence;
  }
  return text;
}

std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

std::string where_it_is(const std::vector<const isa::Chip*>& chips) {
  return chips.empty() ? "" : formatted(" (it is on {})", isa::summary_of(chips));
}

}  // namespace gfxasm::refusals
