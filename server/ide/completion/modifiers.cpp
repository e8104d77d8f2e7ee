#include <algorithm>

#include "ide/completion/places.h"
#include "ide/typing/phrases.h"
#include "isa/modifier_meanings.h"

namespace gfxasm::completion {
namespace {

using typing::TypedInstruction;

/// LLVM reads these as one operand, in any order.
bool is_cache_policy(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope", "nv", "scale_offset"});
  return std::ranges::count(names, name) > 0;
}

/// A modifier may not follow one with a higher number.
std::ptrdiff_t order_of(const isa::Modifier& modifier, const isa::Form& form) {
  const auto shares_place = [&](const isa::Modifier& other) {
    return &other == &modifier || (!other.group.empty() && other.group == modifier.group) ||
           (is_cache_policy(other.name) && is_cache_policy(modifier.name));
  };
  return std::ranges::find_if(form.modifiers, shares_place) - form.modifiers.begin();
}

/// LLVM takes some modifiers only with the value that they have anyway, such as `offset:0` on a flat load of gfx8.
bool can_change_anything(const isa::Modifier& modifier) {
  if (modifier.kind == isa::ModifierKind::List) return std::ssize(modifier.fixed_entries) < modifier.list_length;
  return !modifier.range || modifier.range->max > 0;
}

bool may_stand_at_cursor(const isa::Modifier& modifier, const isa::Form& form, const TypedInstruction& typed) {
  if (!typed.lacks(modifier, form)) return false;
  const std::ptrdiff_t order = order_of(modifier, form);
  for (const typing::WrittenModifier& written : typed.modifiers) {
    const isa::Modifier* const other = form.find_modifier(written.name);
    if (other == nullptr) continue;
    if (std::ranges::count(modifier.excludes, other->name) > 0) return false;
    if (written.is_before_cursor ? order_of(*other, form) > order : order_of(*other, form) < order) return false;
  }
  return std::ranges::none_of(form.modifiers, [&](const isa::Modifier& other) {
    if (!other.is_required) return false;
    return std::ranges::count(modifier.excludes, other.name) > 0 ||
           (order_of(other, form) < order && typed.lacks(other, form));
  });
}

Rank rank_of(const isa::Modifier& modifier, const isa::Form& form, const TypedInstruction& typed) {
  const bool is_line_complete = std::ranges::any_of(
      typed.readings, [&](const typing::Reading& reading) { return !typed.lacks_modifier_of(*reading.form); });
  if (modifier.is_required && !is_line_complete) return Rank::Needed;
  if (modifier.name == "inst_offset") return Rank::Rare;
  return form.kind <= isa::FormKind::E64 ? Rank::Likely : Rank::Usual;
}

/// The first clause of its description, since a name such as `nt` says nothing.
std::string gist_of_flag(const Subject& flag, const isa::Target& target) {
  std::string text = isa::describe_modifier(flag.name, target, flag.mnemonic).value_or("") + " ";
  text.resize(std::min({text.find(". "), text.find(": "), text.find("; "), text.size() - 1}));
  std::erase(text, '`');
  return text;
}

void offer_modifier(const Site& site, const isa::Modifier& modifier, const typing::Reading& reading,
                    const TypedInstruction& typed) {
  const std::string name(modifier.name);
  Item item{.label = name,
            .kind = Kind::Modifier,
            .rank = rank_of(modifier, *reading.form, typed),
            .subject = {name, std::string(typed.mnemonic.instruction->mnemonic)}};
  if (modifier.kind == isa::ModifierKind::Flag) {
    item.detail = modifier.resizes.empty() ? gist_of_flag(item.subject, site.target)
                                           : "may resize " + std::string(modifier.resizes);
    return site.offers.add(std::move(item));
  }
  item.detail = typing::pattern_of(modifier);
  if (!site.line.after_word().starts_with(':') || site.line.after_word().starts_with("::")) {
    item.text = name + ":";
    item.snippet = snippet_of(modifier, reading, typed, site.target);
    if (item.snippet.pieces.empty()) return;
  }
  site.offers.add(std::move(item));
}

}  // namespace

void offer_modifiers(const Site& site, const TypedInstruction& typed) {
  if (typed.readings.empty() ||
      site.context.statement.parts[*site.context.part].range.begin < site.context.replaced.begin)
    return;
  for (const typing::Reading& reading : typed.readings) {
    const isa::Form& form = *reading.form;
    for (const isa::Modifier& modifier : form.modifiers) {
      if (can_change_anything(modifier) && may_stand_at_cursor(modifier, form, typed))
        offer_modifier(site, modifier, reading, typed);
    }
    if (form.is_vopd() && typed.other_half.empty())
      site.offers.add({.label = "::", .rank = Rank::Needed, .detail = "the second half follows", .text = ":: "});
  }
}

}  // namespace gfxasm::completion
