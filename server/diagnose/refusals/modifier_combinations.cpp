// Modifiers that the instruction takes one by one, but not in this order or not together.
#include <algorithm>

#include "base/format.h"

#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

const isa::Modifier* definition_of(const Reading& reading, const Part& part) {
  return reading.best().form->find_modifier(modifier_spelt(part.name));
}

void add_before_operand(const Reading& reading, Causes& causes) {
  const Clause& clause = reading.clause;
  const Part& early = clause.modifiers.front();
  if (clause.operands.empty() || early.range > clause.operands.back().range) return;
  const Offset end = clause.operands.back().range.end;
  Edits edits;
  std::string moved;
  for (const Part& part : clause.modifiers) {
    if (part.range.begin > end) break;
    edits.push_back(
        {TextRange::between(reading.line.source.find_last_not_of(" \t", part.range.begin - 1) + 1, part.range.end),
         ""});
    moved += formatted(" {}", part.text);
  }
  edits.push_back({{end, end}, moved});
  causes.push_back(
      {"misplaced-modifier", early.range, formatted("{} must come after the operands", quoted(early.text))});
  causes.back().prove_by({"move it after the operands", edits, FixSafety::Safe});
  if (clause.modifiers.size() == 1) {
    Edits with_comma = removal(reading.line, early.range);
    with_comma.push_back({{end, end}, moved});
    causes.back().prove_by({"move it after the operands", with_comma, FixSafety::Safe});
  }
}

void add_out_of_order(const Reading& reading, Causes& causes) {
  const std::vector<Part>& written = reading.clause.modifiers;
  const auto late =
      std::ranges::is_sorted_until(written, {}, [&](const Part& part) { return definition_of(reading, part); });
  if (late == written.end()) return;
  causes.push_back(
      {"misplaced-modifier", late->range,
       formatted("the modifiers are out of order: '{}' must come before '{}'", late->name, (late - 1)->name)});
  causes.back().prove_by(
      {"put the modifiers in order", reordering(reading.clause, *reading.best().form), FixSafety::Safe});
}

/// A hint to bypass the caches goes with system scope only, and the hint that shares its code with any other scope.
void add_hint_against_scope(const Reading& reading, Causes& causes) {
  const Part* const hint = reading.clause.find_modifier("th");
  const Part* const scope = reading.clause.find_modifier("scope");
  if (hint == nullptr || !reading.line.refusal.starts_with("scope and th")) return;
  const bool is_bypass = hint->text.ends_with("BYPASS");
  Cause cause{
      "conflicting-modifiers", hint->range,
      formatted("{} {} 'scope:SCOPE_SYS'", quoted(hint->text), is_bypass ? "needs" : "cannot be used together with")};
  const std::string other = is_bypass ? "scope:SCOPE_SYS" : "scope:SCOPE_DEV";
  cause.prove_by(scope != nullptr
                     ? write_instead(scope->range, other)
                     : Mend{"add " + quoted(other), {modifier_insertion(reading.clause, *reading.best().form, other)}});
  cause.mends.push_back(remove_part(reading.line, *hint));
  causes.push_back(std::move(cause));
}

void add_exclusions(const Reading& reading, const Part& part, Causes& causes) {
  for (const std::string_view excluded : definition_of(reading, part)->excludes) {
    const Part* const other = reading.clause.find_modifier(excluded);
    // `a16` only seems to exclude others, since it changes the width of the address.
    if (other == nullptr || other > &part || excluded == "a16" || part.name == "a16") continue;
    causes.push_back({"conflicting-modifiers", part.range,
                      formatted("{} cannot be used together with {}", quoted(part.text), quoted(other->text))});
    causes.back().prove_by(remove_part(reading.line, part));
    causes.back().mends.push_back(remove_part(reading.line, *other));
  }
}

}  // namespace

Edits reordering(const Clause& clause, const isa::Form& form) {
  const auto rank = [&](const Part& part) { return form.find_modifier(modifier_spelt(part.name)); };
  std::vector<Part> sorted = clause.modifiers;
  std::ranges::stable_sort(sorted, {}, rank);
  Edits edits;
  for (size_t index = 0; index < sorted.size() && rank(sorted[0]) != nullptr; ++index) {
    const TextRange place = clause.modifiers[index].range;
    if (sorted[index].range != place) edits.push_back({place, std::string(sorted[index].text)});
  }
  return edits;
}

void add_modifier_combinations(const Reading& reading, Causes& causes) {
  if (reading.clause.modifiers.empty() || !reading.best().mismatches.empty()) return;
  add_before_operand(reading, causes);
  add_out_of_order(reading, causes);
  add_hint_against_scope(reading, causes);
  for (const Part& part : reading.clause.modifiers) add_exclusions(reading, part, causes);
}

}  // namespace gfxasm::refusals
