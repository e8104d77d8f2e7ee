#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "ide/reference_topic.h"
#include "isa/field_values.h"
#include "isa/instructions.h"
#include "isa/modifier_meanings.h"
#include "isa/renames.h"

namespace gfxasm {
namespace {

constexpr size_t most_listed_values = 12;

/// "glc" for "noglc".
std::string_view name_in(const ReferenceQuery& query) {
  const bool is_negated = query.name.starts_with("no") && isa::chips_with_modifier(query.name).empty();
  return query.name.substr(is_negated ? 2 : 0);
}

/// The database lists `dfmt` and `nfmt`, the older spellings of a typed buffer's format, as part of `format`.
bool is_part_of_format(std::string_view name) {
  return name == "dfmt" || name == "nfmt";
}

Chips chips_with(const ReferenceQuery& query) {
  if (!is_part_of_format(query.name)) return isa::chips_with_modifier(name_in(query));
  Chips chips = isa::chips_with_modifier("format");
  std::erase_if(chips, [](const isa::Chip* chip) { return chip->generation > isa::Generation::Gfx9; });
  return chips;
}

std::optional<isa::Description> describe(const ReferenceQuery& query, const isa::Target& target) {
  const std::optional<std::string> text =
      isa::describe_modifier(name_in(query), target, isa::split_mnemonic(query.mnemonic).name);
  return text ? std::optional(isa::Description{.summary = *text}) : std::nullopt;
}

std::vector<std::string_view> value_names(std::string_view name, const isa::Chip& chip) {
  std::vector<std::string_view> names;
  for (const isa::ValueTable& table : isa::value_tables(name)) {
    if (!table.condition.holds({.chip = &chip})) continue;
    for (const isa::NamedValue& value : table.values) {
      const bool is_symbol = !value.name.empty() && value.name != lower_case(value.name);
      if (is_symbol && std::ranges::count(names, value.name) == 0) names.push_back(value.name);
    }
  }
  return names;
}

void add_values(Reference& reference, const std::vector<std::string_view>& names) {
  if (names.empty()) return;
  if (names.size() > most_listed_values) return reference.facts.add(labelled("Values", code_list(names)));
  BulletList list;
  for (const std::string_view name : names) {
    const std::optional<std::string> meaning = isa::describe_modifier_value(reference.name, name);
    list.items.push_back(Text().code(name).plain(meaning ? ": " + *meaning : ""));
  }
  reference.facts.add(Text().strong("Values"));
  reference.facts.add(std::move(list));
}

/// What it takes on one instruction.
void add_limits(Reference& reference, const isa::Modifier& modifier) {
  if (modifier.syntax != isa::ModifierSyntax::None) return;
  std::vector<std::string_view> values(modifier.values.size());
  std::ranges::transform(modifier.values, values.begin(), &isa::ModifierValue::text);
  Text text;
  if (modifier.kind == isa::ModifierKind::Named) {
    add_values(reference, values);
  } else if (modifier.kind == isa::ModifierKind::List && modifier.range) {
    text.plain(formatted("a list of {}, each {}", modifier.list_length, range_text(*modifier.range)));
  } else if (modifier.range) {
    const bool has_gaps = !values.empty() && std::ssize(values) <= modifier.range->max - modifier.range->min;
    text = has_gaps ? code_list(values) : Text(range_text(*modifier.range));
  }
  if (!text.runs().empty()) reference.facts.add(labelled("Takes", text));
  if (!modifier.default_value.empty()) reference.facts.add(labelled("Default", Text().code(modifier.default_value)));
}

void add_refusal(Reference& reference, const ReferenceQuery& query, const isa::Target& target) {
  Text text;
  if (target == reference.target)
    text.code(lower_case(query.mnemonic)).plain(formatted(" does not take it on {}. ", target.chip->name));
  for (const isa::Replacement& offer : isa::modifier_replacements_on(reference.name, query.mnemonic, target)) {
    if (!offer.code.empty()) text.plain("Write ").code(joined(offer.code, " ")).plain(" in its place. ");
    text.append(Text::marked(offer.note));
    break;
  }
  if (!text.runs().empty()) reference.facts.add(std::move(text));
}

void add_modifier_facts(Reference& reference, const ReferenceQuery& query) {
  reference.name = name_in(query);
  if (reference.name != query.name)
    reference.meaning.add(Text().code(query.name).plain(" turns it off, as does leaving it out."));
  const isa::Instruction* const instruction =
      query.target ? isa::resolve_mnemonic(*query.target, query.mnemonic).instruction : nullptr;
  const isa::Modifier* const modifier = instruction == nullptr ? nullptr : instruction->find_modifier(reference.name);
  if (modifier != nullptr) {
    add_limits(reference, *modifier);
  } else {
    if (instruction != nullptr && !is_part_of_format(query.name)) add_refusal(reference, query, query.target.value());
    add_values(reference, value_names(reference.name, *reference.target.chip));
  }
  if (Chips chips = isa::chips_with_modifier_on(isa::split_mnemonic(query.mnemonic).name, reference.name);
      !chips.empty()) {
    reference.chips = std::move(chips);
  }
  add_targets(reference);
}

}  // namespace

constexpr ReferenceTopic modifier_topic{
    .chips = chips_with,
    .describe = describe,
    .add_facts = add_modifier_facts,
    .names = [] { return isa::modifier_names(); },
};

}  // namespace gfxasm
