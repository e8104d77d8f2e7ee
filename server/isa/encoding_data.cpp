#include "isa/encoding_data.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/data_files.h"

namespace gfxasm::isa {
namespace {

Generation generation_numbered(std::string_view number) {
  static constexpr std::array<std::string_view, 8> numbers{"6", "7", "8", "9", "10", "11", "12", "12.5"};
  return static_cast<Generation>(std::ranges::find(numbers, number) - numbers.begin());
}

bool entry_selects(std::string_view entry, const Chip& chip) {
  if (!is_digit(entry.front())) return entry == "all" || entry == chip.name || entry == chip.architecture;
  const size_t mark = entry.find_first_of("-+");
  const Generation first = generation_numbered(entry.substr(0, mark));
  if (mark == std::string_view::npos) return chip.generation == first;
  return chip.generation >= first &&
         (entry[mark] == '+' || chip.generation <= generation_numbered(entry.substr(mark + 1)));
}

const std::vector<std::string_view>& set_named(std::string_view name) {
  static const auto sets = [] {
    std::map<std::string_view, std::vector<std::string_view>> result;
    for (const std::string_view line : data_lines("data/layouts/sets.txt")) {
      const std::vector<std::string_view> words = split(line, " ");
      result[words[0]].insert(result[words[0]].end(), words.begin() + 1, words.end());
    }
    return result;
  }();
  return sets.at(name);
}

bool matches_entries(const std::vector<std::string_view>& entries, const std::string& name) {
  bool is_match = entries.front().starts_with('!');
  for (std::string_view entry : entries) {
    const bool takes_away = entry.starts_with('!');
    if (takes_away) entry.remove_prefix(1);
    if (entry.starts_with('@') ? matches_entries(set_named(entry.substr(1)), name)
                               : fnmatch(std::string(entry).c_str(), name.c_str(), 0) == 0) {
      is_match = !takes_away;
    }
  }
  return is_match;
}

bool has_listed_value(std::string_view test, const Situation& situation) {
  const std::vector<std::string_view> parts = split(test, "=,");
  const auto field = std::ranges::find(situation.fields, parts[0], &FieldValue::name);
  return field != situation.fields.end() && std::ranges::count(parts, std::to_string(field->value)) > 0;
}

}  // namespace

std::vector<std::string_view> data_lines(std::string_view name) {
  std::vector<std::string_view> lines = split(data_file(name), "\r\n");
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty() || trimmed(line).starts_with('#'); });
  return lines;
}

bool selects(std::string_view selector, const Chip& chip) {
  bool is_selected = false;
  for (const std::string_view entry : split(selector, ",")) {
    const bool takes_away = entry.starts_with('!');
    if (entry_selects(entry.substr(takes_away ? 1 : 0), chip)) is_selected = !takes_away;
  }
  return is_selected;
}

bool matches(std::string_view patterns, std::string_view name) {
  return matches_entries(split(patterns, ","), std::string(name));
}

std::vector<std::string_view> members_of(std::string_view list) {
  return list.starts_with('@') ? set_named(list.substr(1)) : split(list, ",");
}

std::uint64_t Situation::value_of(std::string_view field) const {
  const auto found = std::ranges::find(fields, field, &FieldValue::name);
  return found == fields.end() ? 0 : found->value;
}

bool Condition::holds(const Situation& situation) const {
  return (chips.empty() || selects(chips, *situation.chip)) &&
         (families.empty() || matches(families, situation.family)) &&
         (field_values.empty() || has_listed_value(field_values, situation)) &&
         (mnemonics.empty() || matches(mnemonics, situation.mnemonic)) &&
         (second_mnemonics.empty() || matches(second_mnemonics, situation.second_mnemonic));
}

std::string_view take_option(std::vector<std::string_view>& words, std::string_view keyword) {
  const auto place = std::ranges::find(words, keyword);
  if (words.end() - place < 2) return {};
  const std::string_view value = place[1];
  words.erase(place, place + 2);
  return value;
}

Condition take_condition(std::vector<std::string_view>& words) {
  return {.chips = take_option(words, "on"),
          .families = take_option(words, "in"),
          .mnemonics = take_option(words, "for"),
          .second_mnemonics = take_option(words, "second"),
          .field_values = take_option(words, "if")};
}

}  // namespace gfxasm::isa
