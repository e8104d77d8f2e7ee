#include "diagnose/refusals/cause.h"

#include <algorithm>

#include "base/format.h"
#include "base/lexical.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {

std::optional<std::string> edited(std::string_view text, Edits edits) {
  std::ranges::stable_sort(edits, {}, &LineEdit::range);
  std::string result;
  Offset copied = 0;
  for (const LineEdit& edit : edits) {
    if (edit.range.begin < copied) return std::nullopt;
    result += TextRange{copied, edit.range.begin}.in(text);
    result += edit.text;
    copied = edit.range.end;
  }
  return result + std::string(text.substr(copied));
}

Edits removal(const Line& line, TextRange range) {
  const size_t before = line.text.find_last_not_of(" \t", range.begin - 1);
  const Offset after = skip_blanks(line.text, range.end);
  const bool has_comma_before = line.text[before] == ',';
  if (!has_comma_before && line.text[after] == ',') {
    const size_t end = std::min(line.source.find_first_not_of(" \t", after + 1), line.source.size());
    if (after == range.end) return {{TextRange::between(range.begin, end), ""}};
    return {{range, ""}, {TextRange::between(after, end), ""}};
  }
  range.begin = line.source.find_last_not_of(" \t", range.begin - 1) + 1;
  if (!has_comma_before) return {{range, ""}};
  if (range.begin == before + 1) return {{TextRange::between(before, range.end), ""}};
  return {{TextRange::between(before, before + 1), ""}, {range, ""}};
}

Mend remove_part(const Line& line, const Part& part) {
  return {"remove " + quoted(part.text), removal(line, part.range)};
}

Mend write_instead(TextRange range, std::string text, FixSafety safety) {
  std::string title = "write " + quoted(text);
  return {std::move(title), {{range, std::move(text)}}, safety};
}

LineEdit modifier_insertion(const Clause& clause, const isa::Form& form, std::string_view text) {
  const isa::Modifier* const added = form.find_modifier(word_from(text, 0).in(text));
  for (const Part& part : clause.modifiers) {
    const isa::Modifier* const written = form.find_modifier(modifier_spelt(part.name));
    if (added != nullptr && written != nullptr && written > added)
      return {{part.range.begin, part.range.begin}, formatted("{} ", text)};
  }
  return {{clause.range.end, clause.range.end}, formatted(" {}", text)};
}

}  // namespace gfxasm::refusals
