#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "ide/completion/places.h"

namespace gfxasm::completion {
namespace {

using isa::SymbolSet;
using typing::TypedInstruction;

constexpr std::string_view system_scope = "SCOPE_SYS";

/// Hint 3 means "bypass" at system scope and something else below it, and LLVM wants the name that says which.
bool hint_suits_scope(std::string_view hint, std::string_view scope, const isa::Target& target) {
  for (const SymbolSet set : {SymbolSet::LoadHint, SymbolSet::StoreHint, SymbolSet::AtomicHint}) {
    const isa::SymbolicName* const name = isa::find_symbolic_name(target, set, hint);
    if (name != nullptr && name->value == 3) return hint.ends_with("_BYPASS") == (scope == system_scope);
  }
  return true;
}

struct Value {
  std::string text;
  /// A modifier that has to come with it.
  std::string companion;
  /// Not 0 if the operand that it sizes is written with another number of registers than this.
  int needed_registers = 0;
};

std::optional<std::int64_t> written_count(std::string_view operand, const typing::Reading& reading,
                                          const TypedInstruction& typed) {
  const size_t index = std::ranges::find(reading.operands, operand, &isa::Operand::name) - reading.operands.begin();
  return index < std::min(reading.operands.size(), typed.operands.size()) ? typed.operands[index].count : std::nullopt;
}

/// Empty if they are too many to list.
std::vector<Value> values_of(const isa::Modifier& modifier, const typing::Reading& reading,
                             const TypedInstruction& typed, const isa::Target& target) {
  constexpr std::int64_t most_listed = 15;
  const typing::WrittenModifier* const hint = typed.find_modifier("th");
  const typing::WrittenModifier* const scope = typed.find_modifier("scope");
  const std::optional<std::int64_t> count = written_count(modifier.resizes, reading, typed);
  std::vector<Value> values;
  for (const isa::ModifierValue& each : modifier.values) {
    if (modifier.name == "scope" && hint != nullptr && !hint_suits_scope(hint->value, each.text, target)) continue;
    if (modifier.name == "th" && scope != nullptr && !hint_suits_scope(each.text, scope->value, target)) continue;
    Value& value = values.emplace_back(Value{.text = std::string(each.text)});
    if (each.text.ends_with("_BYPASS") && scope == nullptr) value.companion = formatted(" scope:{}", system_scope);
    if (count && each.operand_bits != *count * 32) value.needed_registers = each.operand_bits / 32;
  }
  if (modifier.values.empty() && modifier.range && modifier.range->max <= most_listed) {
    for (std::int64_t number = modifier.range->min; number <= modifier.range->max; ++number)
      values.push_back({.text = std::to_string(number)});
  }
  return values;
}

std::vector<std::string_view> usual_entries(const isa::Modifier& modifier) {
  return split(modifier.default_value.empty() ? modifier.example.substr(modifier.name.size()) : modifier.default_value,
               ":[,]");
}

bool is_fixed(const isa::Modifier& modifier, size_t entry) {
  return std::ranges::count(modifier.fixed_entries, static_cast<int>(entry)) > 0;
}

Snippet& add_entries(Snippet& snippet, const isa::Modifier& modifier) {
  const std::vector<std::string_view> entries = usual_entries(modifier);
  for (size_t index = 0; index < entries.size(); ++index) {
    if (index > 0) snippet.text(",");
    is_fixed(modifier, index) ? snippet.text(entries[index]) : snippet.placeholder(entries[index]);
  }
  return snippet;
}

/// Every list of bits that the modifier takes, without brackets; or the usual one, if its entries are no bits.
std::vector<std::string> whole_lists(const isa::Modifier& modifier) {
  const std::vector<std::string_view> usual = usual_entries(modifier);
  std::vector<std::vector<std::string_view>> lists{usual};
  for (size_t entry = 0; modifier.range.value().max == 1 && entry < usual.size(); ++entry) {
    for (size_t index = 0, end = is_fixed(modifier, entry) ? 0 : lists.size(); index < end; ++index) {
      lists.push_back(std::vector(lists[index]));
      lists.back()[entry] = usual[entry] == "0" ? "1" : "0";
    }
  }
  std::vector<std::string> texts;
  texts.reserve(lists.size());
  for (const std::vector<std::string_view>& list : lists) texts.push_back(joined(list, ","));
  return texts;
}

/// What has to stand before and after a value that goes in brackets.
std::pair<std::string, std::string> missing_brackets(const Site& site) {
  const bool is_closed =
      site.context.list && (site.line.after_word().starts_with(']') || site.line.after_word().starts_with(','));
  return {site.context.list ? "" : "[", is_closed ? "" : "]"};
}

void offer_list_values(const Site& site, const isa::Modifier& modifier) {
  const std::optional<syntax::LineGroup>& list = site.context.list;
  if (!list || list->items.size() == 1) {
    const auto [opening, closing] = missing_brackets(site);
    for (const std::string& entries : whole_lists(modifier)) {
      Item item{
          .label = "[" + entries + "]", .rank = Rank::Likely, .filter = entries, .text = opening + entries + closing};
      if (modifier.range.value().max > 1) add_entries(item.snippet.text(opening), modifier).text(closing);
      site.offers.add(std::move(item));
    }
    return;
  }
  const std::vector<std::string_view> usual = usual_entries(modifier);
  if (list->index >= usual.size()) return;
  if (is_fixed(modifier, list->index)) return site.offers.add({.label = std::string(usual[list->index])});
  for (std::int64_t value = 0; value <= modifier.range.value().max; ++value)
    site.offers.add({.label = std::to_string(value), .rank = Rank::Likely});
  offer_constants_in(site, modifier.range);
}

/// From gfx10 on, only some pairs of a data and a number format exist, and each has one name.
void offer_formats(const Site& site) {
  const std::optional<syntax::LineGroup>& list = site.context.list;
  const bool is_unified = !isa::symbolic_names(site.target, SymbolSet::UnifiedFormat).empty();
  if (list && list->items.size() > (is_unified ? 1U : 2U)) return;
  const std::string other = list && list->items.size() == 2 ? list->items[1 - list->index].text : "";
  const auto [opening, closing] = missing_brackets(site);
  for (const SymbolSet set : {SymbolSet::UnifiedFormat, SymbolSet::DataFormat, SymbolSet::NumberFormat}) {
    if ((set == SymbolSet::UnifiedFormat) != is_unified || isa::find_symbolic_name(site.target, set, other) != nullptr)
      continue;
    for (const isa::SymbolicName& name : isa::symbolic_names(site.target, set)) {
      const std::string label(name.name);
      site.offers.add({.label = label,
                       .kind = Kind::ModifierValue,
                       .rank = Rank::Likely,
                       .text = opening + label + closing,
                       .subject = {label}});
    }
  }
}

void offer_swizzle(const Site& site) {
  Item item{.label = "swizzle", .kind = Kind::Function, .rank = Rank::Likely, .subject = {"swizzle"}};
  if (!site.line.after_word().starts_with('(')) {
    item.text = "swizzle(";
    item.snippet.text(item.text).placeholder("SWAP, 1").text(")");
  }
  site.offers.add(std::move(item));
}

void offer_values(const Site& site, const isa::Modifier& modifier, const typing::Reading& reading,
                  const TypedInstruction& typed) {
  if (modifier.kind == isa::ModifierKind::List) return offer_list_values(site, modifier);
  if (modifier.syntax == isa::ModifierSyntax::BufferFormat) offer_formats(site);
  if (modifier.syntax == isa::ModifierSyntax::Swizzle) offer_swizzle(site);
  if (site.context.list || modifier.kind == isa::ModifierKind::Flag) return;
  const std::vector<Value> values = values_of(modifier, reading, typed, site.target);
  for (const Value& value : values) {
    const bool is_resizing = value.needed_registers > 0;
    site.offers.add({.label = value.text,
                     .kind = Kind::ModifierValue,
                     .rank = is_resizing ? Rank::Usual : Rank::Likely,
                     .detail = is_resizing ? formatted("needs {} in {}", counted(value.needed_registers, "register"),
                                                       modifier.resizes)
                               : value.text == modifier.default_value ? "default"
                                                                      : "",
                     .text = value.text + value.companion,
                     .subject = {modifier.kind == isa::ModifierKind::Named ? value.text : ""}});
  }
  if (modifier.kind != isa::ModifierKind::Integer) return;
  offer_constants(site, [&](std::optional<std::int64_t> number) {
    if (!number) return true;
    return values.empty() ? modifier.range.value().contains(*number)
                          : std::ranges::count(values, std::to_string(*number), &Value::text) > 0;
  });
}

}  // namespace

Snippet snippet_of(const isa::Modifier& modifier, const typing::Reading& reading, const TypedInstruction& typed,
                   const isa::Target& target) {
  Snippet snippet;
  snippet.text(std::string(modifier.name) + ":");
  if (modifier.kind == isa::ModifierKind::List) return add_entries(snippet.text("["), modifier).text("]");
  if (modifier.group == "offset") return snippet.placeholder("0");
  const std::string_view example = modifier.example.substr(modifier.name.size() + 1);
  if (modifier.values.empty()) return snippet.placeholder(example);
  const std::vector<Value> values = values_of(modifier, reading, typed, target);
  if (values.empty()) return {};
  const Value& best = *std::ranges::min_element(values, {}, [&](const Value& value) {
    return std::tuple(value.needed_registers > 0, value.text == "0" && modifier.name == "dmask", value.text != example);
  });
  return snippet.placeholder(best.text + best.companion);
}

void offer_modifier_values(const Site& site, const TypedInstruction& typed) {
  if (site.context.call) return offer_call_arguments(site);
  const std::string_view before = site.line.before_word();
  if (!before.ends_with(':') && !(site.context.list && site.fills_item(*site.context.list)))
    return offer_constants(site);
  for (const typing::Reading& reading : typed.readings) {
    if (const isa::Modifier* const modifier = reading.form->find_modifier(site.context.modifier))
      offer_values(site, *modifier, reading, typed);
  }
}

}  // namespace gfxasm::completion
