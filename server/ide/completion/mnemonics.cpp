#include <algorithm>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/completion/places.h"
#include "ide/typing/operand_rules.h"
#include "isa/form_traits.h"

namespace gfxasm::completion {
namespace {

/// The operands and modifiers in the form's example. For a first half, `::` and the whole second half follow.
std::vector<TextRange> example_parts(const isa::Form& form) {
  const std::string_view example = form.example;
  std::vector<TextRange> parts = split_statement(example, TextRange::of(example, example));
  const auto mark = std::ranges::find(parts, "::", [&](TextRange part) { return part.in(example); });
  if (isa::is_second_half(form)) {
    parts.erase(parts.begin(), mark + 1);
  } else if (mark != parts.end()) {
    mark[1].end = example.size();
    parts.erase(mark + 2, parts.end());
  }
  return parts;
}

Snippet snippet_from_example(const std::string& name, const isa::Form& form) {
  const std::vector<TextRange> parts = example_parts(form);
  Snippet snippet;
  snippet.text(name);
  for (size_t index = 1; index < parts.size(); ++index) {
    const std::string_view part = parts[index].in(form.example);
    snippet.text(TextRange{parts[index - 1].end, parts[index].begin}.in(form.example));
    part == "::" ? snippet.text(part) : snippet.placeholder(part);
  }
  return parts.size() > 1 ? snippet : Snippet{};
}

/// The example's own text, then other registers and the first half's constants, in the order in which to try them.
std::vector<std::string> stand_ins(std::string_view example, const typing::TypedInstruction& typed, const Site& site) {
  std::vector<std::string> texts{std::string(example)};
  const typing::WrittenOperand written = typing::read_operand(example, site.target, *site.scope.names);
  for (int step = 1; written.is_vector() && step < 8; ++step) {
    texts.push_back(name_of(Register{.file = written.file,
                                     .first = static_cast<std::uint16_t>(*written.first + step),
                                     .count = static_cast<std::uint16_t>(*written.count)}));
  }
  for (const typing::WrittenOperand& other : typed.other_half[0].operands) {
    if (!other.is_vector()) texts.emplace_back(other.text);
  }
  return texts;
}

/// Empty if no operands suit the first half.
Snippet second_half_snippet(const Site& site, const std::string& name, const isa::Form& form,
                            const typing::TypedInstruction& typed) {
  const typing::Reading reading = typing::whole_reading(form);
  const std::vector<TextRange> parts = example_parts(form);
  Snippet snippet;
  snippet.text(name);
  for (size_t index = 0; index < form.operands.size(); ++index) {
    const std::vector<std::string> texts = stand_ins(parts.at(index + 1).in(form.example), typed, site);
    const auto found = std::ranges::find_if(texts, [&](const std::string& text) {
      const typing::WrittenOperand written = typing::read_operand(text, site.target, *site.scope.names);
      return typing::can_stand_at(written, index, reading, typed, site.target);
    });
    if (found == texts.end()) return {};
    snippet.text(index == 0 ? " " : ", ").placeholder(*found);
  }
  return snippet;
}

/// Lower for the form that people write most: without modifiers, halves or `off` for a result.
int oddness_of(const isa::Form* form) {
  const bool needs_modifier = std::ranges::any_of(form->modifiers, &isa::Modifier::is_required);
  return (needs_modifier ? 4 : 0) + (form->uses_halves() ? 2 : 0) + (isa::starts_with_off(*form) ? 1 : 0);
}

std::string operand_names(const isa::Form& form) {
  std::vector<std::string_view> names;
  names.reserve(form.operands.size());
  for (const isa::Operand& operand : form.operands) names.push_back(isa::placeholder_of(operand));
  return joined(names, ", ");
}

void offer_mnemonic(const Site& site, const std::string& name, Rank rank, typing::TypedInstruction& typed) {
  if (!site.offers.wants(name, rank)) return;
  Item item{.label = name, .kind = Kind::Instruction, .rank = rank, .subject = {name}};
  const bool is_in_pair = !typed.other_half.empty();
  if (!site.scope.is_target_known && !is_in_pair) return site.offers.add(std::move(item));
  typed.mnemonic = isa::resolve_mnemonic(site.target, name);
  const std::vector<const isa::Form*> forms = typing::usable_forms(typed.mnemonic.forms, site.line, typed, site.scope);
  if (forms.empty()) return;
  const isa::Form& form = **std::ranges::min_element(forms, {}, oddness_of);
  const std::string_view usual_name = typed.mnemonic.instruction->mnemonic;
  item.detail = usual_name == typed.mnemonic.typed.name ? operand_names(form) : "same as " + std::string(usual_name);
  if (site.context.statement.parts.empty() && !site.context.second_half) {
    item.snippet = is_in_pair ? second_half_snippet(site, name, form, typed) : snippet_from_example(name, form);
    if (is_in_pair && item.snippet.pieces.empty()) return;
  }
  site.offers.add(std::move(item));
}

/// With their suffixes the vector instructions would fill the list several times, so those wait for the whole name.
void offer_suffixes(const Site& site, std::string_view name, typing::TypedInstruction& typed) {
  const std::string typed_word = lower_case(site.context.typed);
  if (!name.starts_with("v_") || name.starts_with("v_dual_")) return;
  if (name.starts_with(typed_word) && name != typed_word) site.offers.mark_incomplete();
  const isa::Instruction* const instruction =
      typed_word.starts_with(name) ? isa::find_instruction(site.target, name) : nullptr;
  if (instruction == nullptr) return;
  for (const isa::Form& form : instruction->forms) {
    for (const std::string_view suffix : form.suffixes)
      offer_mnemonic(site, std::string(name).append(suffix), Rank::Rare, typed);
  }
}

}  // namespace

void offer_mnemonics(const Site& site) {
  typing::TypedInstruction typed = typing::instruction_at_cursor(site.line, site.scope);
  const auto offer_all = [&](const std::vector<std::string_view>& names, Rank rank) {
    for (const std::string_view name : names) {
      if (!typed.other_half.empty() && !name.starts_with("v_dual_")) continue;
      if (site.offers.wants(name, rank)) offer_mnemonic(site, std::string(name), rank, typed);
      offer_suffixes(site, name, typed);
    }
  };
  if (!site.scope.is_target_known) {
    static const std::vector<std::string_view> of_any_target = isa::all_mnemonics();
    return offer_all(of_any_target, Rank::Usual);
  }
  offer_all(isa::mnemonics(site.target), Rank::Usual);
  offer_all(isa::mnemonic_aliases(site.target), Rank::Rare);
}

}  // namespace gfxasm::completion
