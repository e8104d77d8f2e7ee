#include "isa/field_values.h"

#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/strings.h"

namespace gfxasm::isa {
namespace {

using Tables = std::map<std::string_view, std::vector<ValueTable>>;

/// Removes the first word from `text`, and returns it.
std::string_view take_value_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find(' '));
  text = trimmed(text.substr(word.size()));
  return word;
}

void add_line(ValueTable& table, std::string_view line) {
  const std::string_view key = take_value_word(line);
  if (key == "about") {
    table.about.append(table.about.empty() ? "" : " ").append(line);
  } else if (key == "means") {
    table.fallback = line;
  } else {
    const std::string_view name = take_value_word(line);
    table.values.push_back({.number = parse_integer(key), .name = name == "-" ? "" : name, .text = line});
  }
}

Tables parse_tables() {
  Tables tables;
  std::vector<std::string_view> names;
  for (const std::string_view file : {"data/layouts/values.txt", "data/modifiers.txt"}) {
    for (const std::string_view line : data_lines(file)) {
      if (line.starts_with(' ')) {
        for (const std::string_view name : names) add_line(tables[name].back(), line);
        continue;
      }
      names = split(line, " ");
      const Condition condition = take_condition(names);
      for (const std::string_view name : names) tables[name].push_back({.condition = condition});
    }
  }
  return tables;
}

const NamedValue* value_in(const ValueTable& table, std::uint64_t number) {
  const auto found =
      std::ranges::find_if(table.values, [&](const NamedValue& value) { return value.number == number; });
  return found == table.values.end() ? nullptr : &*found;
}

}  // namespace

const std::vector<ValueTable>& value_tables(std::string_view name) {
  static const Tables tables = parse_tables();
  static const std::vector<ValueTable> none;
  const auto found = tables.find(name);
  return found == tables.end() ? none : found->second;
}

const NamedValue* find_value(std::string_view table, std::uint64_t number, const Situation& situation) {
  for (const ValueTable& entry : value_tables(table)) {
    const NamedValue* const value = value_in(entry, number);
    if (value != nullptr && entry.condition.holds(situation)) return value;
  }
  return nullptr;
}

std::string value_name(std::string_view table, std::uint64_t number, const Situation& situation) {
  const NamedValue* const value = find_value(table, number, situation);
  return value != nullptr ? std::string(value->name) : std::to_string(number);
}

std::string value_meaning(std::string_view table, std::uint64_t number, const Situation& situation) {
  for (const ValueTable& entry : value_tables(table)) {
    if (!entry.condition.holds(situation)) continue;
    if (const NamedValue* const value = value_in(entry, number)) {
      return formatted("{}{}{}", value->name, value->name.empty() || value->text.empty() ? "" : ": ", value->text);
    }
    if (!entry.fallback.empty()) return formatted_from_list(entry.fallback, fmt::make_format_args(number));
  }
  return {};
}

}  // namespace gfxasm::isa
