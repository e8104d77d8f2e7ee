#include "isa/modifiers.h"

#include "isa/data_files.h"
#include "isa/memo.h"
#include "isa/records.h"

namespace gfxasm::isa {
namespace {

constexpr auto modifier_kind_names = std::to_array<std::string_view>({"flag", "integer", "list", "named"});
constexpr auto syntax_names = std::to_array<std::string_view>({"", "swizzle", "format"});

std::string_view modifiers_file() {
  return data_file("generated/modifiers.txt");
}

TargetSet targets_with(std::string_view name) {
  const std::optional<Record> record = find_record(modifiers_file(), name);
  return record ? record->head.targets(1) : TargetSet();
}

std::vector<ModifierValue> values_from(const Row& row) {
  const std::vector<int> widths = row.numbers("widths");
  std::vector<ModifierValue> values;
  for (const std::string_view text : row.list("values")) {
    values.push_back({text, widths.empty() ? 0 : widths.at(values.size())});
  }
  return values;
}

Modifier modifier_from(std::string_view name, const Row& row) {
  return {
      .name = name,
      .kind = enumerator_named<ModifierKind>(modifier_kind_names, row.word(1)),
      .syntax = enumerator_named<ModifierSyntax>(syntax_names, row.field("syntax")),
      .is_required = row.has("required"),
      .group = row.field("group"),
      .excludes = row.list("excludes"),
      .is_negatable = row.has("negatable"),
      .range = row.range(),
      .values = values_from(row),
      .list_length = static_cast<int>(row.number("length").value_or(0)),
      .fixed_entries = row.numbers("fixed"),
      .default_value = row.field("default"),
      .resizes = row.field("resizes"),
      .example = row.text(),
  };
}

}  // namespace

std::vector<std::string_view> modifier_names() {
  std::vector<std::string_view> names;
  for (const Record& record : all_records(modifiers_file())) names.push_back(record.key());
  return names;
}

std::vector<std::string_view> modifier_names(const Target& target) {
  std::vector<std::string_view> names = modifier_names();
  std::erase_if(names, [&](std::string_view name) { return !has_modifier(target, name); });
  return names;
}

bool has_modifier(const Target& target, std::string_view name) {
  return targets_with(name).contains(target);
}

std::vector<const Chip*> chips_with_modifier(std::string_view name) {
  return targets_with(name).chips();
}

const Modifier& modifier_with_id(std::string_view id) {
  static Memo<std::string, Modifier> memo;
  return memo.get(std::string(id), [&] {
    const Record record = find_record(modifiers_file(), id.substr(0, id.find('.'))).value();
    for (const Row& row : record.rows()) {
      if (row.word(0) == id) return modifier_from(record.key(), row);
    }
    throw std::out_of_range("isa-db has no modifier " + std::string(id));
  });
}

}  // namespace gfxasm::isa
