// Modifiers that are unknown, not to be had here, repeated or missing.
#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/lexical.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "diagnose/refusals/atomics.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/modifier_values.h"
#include "diagnose/refusals/wording.h"
#include "isa/renames.h"

namespace gfxasm::refusals {
namespace {

bool is_cache_policy(std::string_view name) {
  constexpr auto policies =
      std::to_array<std::string_view>({"glc", "slc", "dlc", "sc0", "sc1", "nt", "scc", "th", "scope"});
  return std::ranges::count(policies, name) > 0;
}

/// Those of the clause's instruction, in the order of its forms.
std::vector<const isa::Modifier*> modifiers_taken(const Reading& reading) {
  std::vector<const isa::Modifier*> taken;
  for (const Fit& fit : reading.fits) {
    for (const isa::Modifier& modifier : fit.form->modifiers) {
      if (std::ranges::count(taken, modifier.name, &isa::Modifier::name) == 0) taken.push_back(&modifier);
    }
  }
  return taken;
}

void word_unknown(const Reading& reading, const Part& part, Cause& cause) {
  cause.rule = "unknown-modifier";
  cause.place = part.core;
  std::optional<std::string> meant;
  size_t nearest = std::max<size_t>(part.name.size() / 3, 1) + 1;
  for (const isa::Modifier* const modifier : modifiers_taken(reading)) {
    const size_t distance = edit_distance(part.name, modifier->name, nearest);
    // `row_mask` goes beside a DPP control, so it is likelier than `row_xmask`, which would be a second one.
    const bool is_nearer = distance < nearest || (meant && distance == nearest && modifier->group.empty());
    if (!is_nearer || (modifier->kind == isa::ModifierKind::Flag) == part.value.has_value()) continue;
    nearest = distance;
    meant = modifier->name;
  }
  cause.message = formatted("unknown modifier {}{}", quoted(part.name), did_you_mean(meant));
  if (meant) cause.prove_by(write_instead(part.core, *meant, nearest == 0 ? FixSafety::Safe : FixSafety::Unsafe));
}

/// "; here the instruction takes 'nt', 'sc0' and 'sc1'": the modifiers of the same kind as `name`.
std::string kin_taken(const Reading& reading, std::string_view name) {
  constexpr size_t most_listed = 4;
  const bool is_dpp = name.starts_with("row_") || name.starts_with("wave_") || name == "quad_perm";
  std::vector<std::string> kin;
  for (const isa::Modifier* const modifier : modifiers_taken(reading)) {
    const bool is_kin = is_cache_policy(name) ? is_cache_policy(modifier->name)
                        : is_dpp              ? modifier->group == "dpp_ctrl"
                                              : modifier->name.starts_with(name) || name.starts_with(modifier->name);
    if (is_kin)
      kin.push_back(formatted("'{}{}'", modifier->name, modifier->kind == isa::ModifierKind::Flag ? "" : ":"));
  }
  if (kin.empty() || kin.size() > most_listed) return "";
  std::ranges::sort(kin);
  return formatted("; here the instruction takes {}", listed(kin, "and"));
}

std::vector<isa::Replacement> replacements_for(const Reading& reading, std::string_view modifiers) {
  auto found = isa::modifier_replacements_on(modifiers, reading.clause.name, reading.line.target);
  if (lacks_destination(reading))
    std::erase_if(found, [](const isa::Replacement& offer) { return sets_return_bit(joined(offer.code, " ")); });
  return found;
}

/// Two cache modifiers may mean together what neither does alone, as `sc0 sc1` do.
std::vector<isa::Replacement> replacements_for(const Reading& reading, const Part& part) {
  for (const Part& other : reading.clause.modifiers) {
    if (!is_cache_policy(part.name) || !is_cache_policy(other.name)) continue;
    if (other.name == part.name || &other != reading.clause.find_modifier(other.name)) continue;
    const auto [first, second] = std::minmax(part.name, other.name);
    if (auto found = replacements_for(reading, formatted("{}+{}", first, second)); !found.empty()) return found;
  }
  return replacements_for(reading, part.text);
}

/// `code` without what the line has already, or gets in place of an earlier modifier: `glc dlc` need one `scope`.
std::string still_needed(const Reading& reading, const Part& part, const std::vector<std::string>& code) {
  std::string present;
  for (const Part& other : reading.clause.modifiers) {
    if (&other != &part) present += formatted(" {}", other.text);
    if (&other >= &part) continue;
    const auto earlier = replacements_for(reading, other);
    if (!earlier.empty()) present += " " + joined(earlier[0].code, " ");
  }
  const std::string wanted = joined(code, " ");
  std::vector<std::string_view> needed = split(wanted, " ");
  std::erase_if(needed, [&](std::string_view each) { return std::ranges::count(split(present, " "), each) > 0; });
  return joined(needed, " ");
}

void add_replacements(const Reading& reading, const Part& part, Cause& cause) {
  const auto replacements = replacements_for(reading, part);
  if (lacks_destination(reading) && sets_return_bit(part.text))
    cause.message += "; an atomic can return the old value only if it has a destination operand";
  for (const isa::Replacement& replacement : replacements) {
    if (&replacement == replacements.data()) {
      if (!replacement.code.empty()) cause.message += "; use " + quoted(joined(replacement.code, " "));
      cause.message += as_clauses(replacement.note);
    }
    if (replacement.kind == isa::ReplacementKind::Advice) continue;
    const std::string text = still_needed(reading, part, replacement.code);
    Mend mend = text.empty() ? remove_part(reading.line, part) : write_instead(part.range, text);
    mend.safety = replacement.is_exact ? FixSafety::Safe : FixSafety::Unsafe;
    cause.prove_by(std::move(mend));
  }
}

void word_foreign(const Reading& reading, const Part& part, Effort effort, Cause& cause) {
  const Line& line = reading.line;
  const std::string_view name = modifier_spelt(part.name);
  if (isa::has_modifier(line.target, name)) {
    cause.message = formatted("'{}' takes no '{}'", reading.clause.name, name);
    std::vector<const isa::Chip*> chips;
    if (effort == Effort::Full)
      chips = isa::chips_with_modifier_on(reading.clause.resolved.instruction->mnemonic, name);
    if (!chips.empty()) cause.message += formatted(" on {} (it does on {})", line.chip(), isa::summary_of(chips));
    if (name.starts_with("op_sel") && chips.empty())
      cause.message += ", which chooses halves of 16-bit or packed operands";
  } else {
    cause.message = formatted("{} has no '{}'{}", line.chip(), name, where_it_is(isa::chips_with_modifier(name)));
  }
  cause.message += kin_taken(reading, name);
  if (effort == Effort::Full) add_replacements(reading, part, cause);
}

void word_other_form(const Reading& reading, const Fit& fit, const Part& part, Cause& cause) {
  const Mismatch* const rival = rival_of(reading, fit, &part);
  if (rival != nullptr && rival->flaw == Flaw::ModifierOfOtherForm) {
    cause.rule = "conflicting-modifiers";
    cause.message = formatted("{} cannot be used together with {} on {}", quoted(part.text), quoted(rival->part->text),
                              reading.line.chip());
  } else if (rival != nullptr && rival->flaw == Flaw::MissingModifier) {
    cause.message = formatted(
        "'{}' needs {} beside it", part.name,
        rival->modifier->group == "dpp_ctrl" ? "a DPP control such as 'quad_perm'" : quoted(rival->modifier->name));
  } else if (rival != nullptr && rival->operand != nullptr) {
    cause.message = formatted("'{}' takes no '{}' with {} as {}", reading.clause.name, part.name, named(*rival->part),
                              rival->operand->name);
  } else {
    cause.message = formatted("'{}' takes no '{}'{}", reading.clause.name, part.name,
                              rival != nullptr ? " with these operands" : "");
  }
}

void word_repeated(const Line& line, const Mismatch& mismatch, Cause& cause) {
  const Part& part = *mismatch.part;
  const Part& first = *mismatch.other;
  cause.rule = "conflicting-modifiers";
  cause.message = first.name == part.name ? formatted("'{}' is given twice", part.name)
                                          : formatted("{} cannot be used together with {}: they set the same field",
                                                      quoted(part.text), quoted(first.text));
  cause.prove_by(remove_part(line, part));
  if (first.text == part.text) {
    cause.mends.back().safety = FixSafety::Safe;
  } else {
    cause.prove_by(remove_part(line, first));
  }
}

std::string why_needed(const Reading& reading, const isa::Modifier& modifier) {
  const std::string_view name = reading.clause.name;
  if (modifier.group == "dpp_ctrl" || modifier.name == "dpp8")
    return formatted("'{}' needs a DPP control here, such as 'quad_perm:[0,1,2,3]' or 'row_shr:1'", name);
  if (modifier.name == "addr64") return "a 64-bit address needs 'addr64'; an index and an offset need 'idxen offen'";
  if (modifier.name == "offen" || modifier.name == "idxen") {
    return "a VGPR address needs 'offen' if it is an offset, 'idxen' if it is an index, or both for a pair; write "
           "'off' "
           "for none";
  }
  if (is_cache_policy(modifier.name))
    return formatted("an atomic that returns the old value needs '{}' on {}", modifier.example, reading.line.chip());
  if (modifier.kind == isa::ModifierKind::Flag)
    return formatted("'{}' needs '{}' with these operands", name, modifier.name);
  return formatted("'{}' needs a '{}:' modifier on {}, such as '{}'", name, modifier.name, reading.line.chip(),
                   modifier.example);
}

Cause missing_modifier(const Reading& reading, const Fit& fit, const isa::Modifier& modifier) {
  Cause cause{"missing-modifier", reading.clause.mnemonic, why_needed(reading, modifier)};
  std::vector<std::string> spellings{std::string(modifier.example)};
  for (const isa::ModifierValue& value : modifier.values) {
    if (!modifier.resizes.empty()) spellings.push_back(formatted("{}:{}", modifier.name, value.text));
  }
  const bool is_return_bit = is_cache_policy(modifier.name);
  for (const std::string& text : spellings) {
    const Edits edits{modifier_insertion(reading.clause, *fit.form, text)};
    cause.proofs.push_back(edits);
    if (modifier.kind == isa::ModifierKind::Flag || is_return_bit || !modifier.resizes.empty())
      cause.mends.push_back({"add " + quoted(text), edits});
  }
  for (size_t index = 0; index < fit.slots.size(); ++index) {
    const std::string_view decider = is_return_bit ? "dst" : "vaddr";
    if (modifier.kind != isa::ModifierKind::Flag && !is_return_bit) break;
    if (fit.slots[index] != nullptr && fit.slots[index]->name.ends_with(decider))
      cause.place = reading.clause.operands[index].range;
  }
  return cause;
}

}  // namespace

Cause modifier_cause(const Reading& reading, const Fit& fit, const Mismatch& mismatch, Effort effort) {
  if (mismatch.flaw == Flaw::MissingModifier) return missing_modifier(reading, fit, *mismatch.modifier);
  if (mismatch.flaw == Flaw::ModifierValue) return value_cause(reading, fit, mismatch);
  const Part& part = *mismatch.part;
  Cause cause{"unsupported-modifier", part.range};
  if (mismatch.flaw == Flaw::RepeatedModifier) {
    word_repeated(reading.line, mismatch, cause);
    return cause;
  }
  if (mismatch.flaw == Flaw::ModifierOfOtherForm) {
    word_other_form(reading, fit, part, cause);
  } else if (modifier_spelt(part.name).empty()) {
    word_unknown(reading, part, cause);
  } else {
    word_foreign(reading, part, effort, cause);
  }
  cause.prove_by(remove_part(reading.line, part));
  return cause;
}

}  // namespace gfxasm::refusals
