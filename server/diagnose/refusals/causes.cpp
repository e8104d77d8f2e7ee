#include "diagnose/refusals/causes.h"

#include <algorithm>
#include <span>

#include "base/format.h"
#include "diagnose/refusals/atomics.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

/// No instruction has nearly so many operands and modifiers.
constexpr size_t most_parts = 40;
constexpr size_t most_forms_tried = 4;

Cause cause_of(const Reading& reading, const Fit& fit, const Mismatch& mismatch, Effort effort) {
  switch (mismatch.flaw) {
    case Flaw::TooFew:
    case Flaw::TooMany: return count_cause(reading, fit);
    case Flaw::Reversed:
    case Flaw::Half:
    case Flaw::Mask:
    case Flaw::Width:
    case Flaw::PastLast:
    case Flaw::Alignment: return register_cause(reading, fit, mismatch);
    default:
      return mismatch.flaw < Flaw::ForeignModifier ? operand_cause(reading, fit, mismatch)
                                                   : modifier_cause(reading, fit, mismatch, effort);
  }
}

/// True if every form refuses it, and LLVM does not blame something else.
bool is_beyond_doubt(const Reading& reading, const Mismatch& mismatch) {
  const Clause& clause = reading.clause;
  if (mismatch.flaw <= Flaw::TooMany) {
    return std::ranges::all_of(reading.fits, &Fit::has_wrong_count) &&
           (reading.line.has_vague_refusal() || reading.line.refusal.starts_with("too few") ||
            std::ranges::count(clause.operands, PartKind::Other, &Part::kind) == 0);
  }
  if (mismatch.part == nullptr) return false;
  if (mismatch.flaw == Flaw::ForeignModifier)
    return mismatch.part->value || !modifier_spelt(mismatch.part->name).empty();
  return reading.line.is_pointed_at(*mismatch.part) && rival_of(reading, reading.best(), mismatch.part) == nullptr;
}

void append(Edits& edits, const Edits& more) {
  edits.insert(edits.end(), more.begin(), more.end());
}

/// The line assembles only with every mistake undone, so the others ride along in the proofs and mends of `lead`.
void take_along(Cause& lead, const Cause& other) {
  if (other.proofs.empty()) lead.proofs.clear();
  for (Edits& proof : lead.proofs) append(proof, other.proofs.front());
  if (other.mends.empty()) lead.mends.clear();
  for (Mend& mend : lead.mends) {
    const auto alike = std::ranges::find(other.mends, mend.title, &Mend::title);
    const Mend& further = alike == other.mends.end() ? other.mends.front() : *alike;
    append(mend.edits, further.edits);
    if (!mend.title.ends_with(further.title)) mend.title += " and " + further.title;
    mend.safety = std::max(mend.safety, further.safety);
  }
}

/// As `take_along`, for what may be no mistake at all.
void try_with_and_without(Cause& lead, const Cause& other) {
  Cause both = lead;
  take_along(both, other);
  std::ranges::move(both.proofs, std::back_inserter(lead.proofs));
  if (other.rule != "missing-modifier") std::ranges::move(both.mends, std::back_inserter(lead.mends));
}

/// One cause for all of `found`, led by the one that LLVM points at.
Cause combined(const Line& line, Causes found) {
  // A modifier that is misspelt, or of another generation, is usually the one that seems to be missing.
  const bool has_stray_modifier = std::ranges::any_of(found, [](const Cause& cause) {
    return cause.rule == "unknown-modifier" || cause.rule == "unsupported-modifier";
  });
  const auto doubtful = std::ranges::stable_partition(
      found, [&](const Cause& cause) { return !has_stray_modifier || cause.rule != "missing-modifier"; });
  const std::span<Cause> sure(found.begin(), doubtful.begin());
  auto lead = std::ranges::find_if(sure, [&](const Cause& cause) { return cause.place.contains(line.pointed); });
  if (lead == sure.end() || sure.front().rule == "operand-count") lead = sure.begin();
  for (const Cause& other : sure) {
    if (&other == &*lead) continue;
    lead->notes.push_back({other.place, "also, " + other.message});
    take_along(*lead, other);
  }
  for (const Cause& other : doubtful) try_with_and_without(*lead, other);
  return std::move(*lead);
}

void add_mismatches(const Reading& reading, const Fit& fit, Effort effort, Causes& found) {
  for (const Mismatch& mismatch : fit.mismatches) {
    found.push_back(cause_of(reading, fit, mismatch, effort));
    const bool is_likely = &fit == &reading.best() && is_beyond_doubt(reading, mismatch);
    found.back().evidence = is_likely ? Evidence::Likely : Evidence::Matches;
  }
}

/// Another form may have been meant: it lends its mends to `best`, and is the next guess.
Causes other_readings(const Reading& reading, Cause& best) {
  Causes others;
  if (best.rule == "invalid-value") return others;
  for (size_t index = 1; index < std::min(reading.fits.size(), most_forms_tried); ++index) {
    const Fit& fit = reading.fits[index];
    if (fit.mismatches.size() != 1 || fit.cost > 5) continue;
    add_mismatches(reading, fit, Effort::Least, others);
    others.back().evidence = Evidence::Assembles;
    for (Mend mend : others.back().mends) {
      mend.safety = FixSafety::Unsafe;
      best.mends.push_back(std::move(mend));
    }
  }
  return others;
}

void add_misfits(const std::vector<Reading>& readings, Effort effort, Causes& causes) {
  Causes found;
  for (const Reading& reading : readings) add_mismatches(reading, reading.best(), effort, found);
  if (found.empty()) return;
  const Reading& first = readings.front();
  // The database may be too strict about one part, so each mismatch is tried alone before they are tried together.
  for (size_t index = 0; found.size() > 1 && index < found.size(); ++index) {
    causes.push_back(found[index]);
    causes.back().evidence = Evidence::Assembles;
  }
  Cause best = combined(first.line, std::move(found));
  if (readings.size() > 1 || effort == Effort::Least) return causes.push_back(std::move(best));
  if (const Edits edits = reordering(first.clause, *first.best().form); !edits.empty())
    try_with_and_without(best, {.proofs = {edits}, .mends = {{"put the modifiers in order", edits}}});
  add_forced_encoding(first, best, causes);
  if (std::optional<Mend> sibling = sibling_instruction(first)) best.mends.push_back(std::move(*sibling));
  Causes others = other_readings(first, best);
  const bool is_settled = best.evidence == Evidence::Likely;
  causes.push_back(std::move(best));
  if (!is_settled) std::ranges::move(others, std::back_inserter(causes));
}

/// A scalar load takes `offset:` only beside an SGPR offset. Alone, the number is its last operand.
void add_offset_as_operand(const Reading& reading, Causes& causes) {
  const Clause& clause = reading.clause;
  const Part* const offset = clause.find_modifier("offset");
  if (offset == nullptr || !offset->value || clause.operands.empty()) return;
  const auto lacks_only_offset = [&](const Fit& fit) {
    const std::vector<isa::Operand>& operands = fit.form->operands;
    return operands.size() == clause.operands.size() + 1 && operands.back().name.ends_with("offset");
  };
  if (!clause.resolved.instruction->mnemonic.starts_with("s_") || std::ranges::none_of(reading.fits, lacks_only_offset))
    return;
  const std::string_view value = offset->value->in(reading.line.text);
  const TextRange after_operands{clause.operands.back().range.end, clause.operands.back().range.end};
  Edits edits;
  if (offset == clause.modifiers.data()) {
    if (TextRange{after_operands.end, offset->range.begin}.in(reading.line.text).find(',') == std::string_view::npos)
      edits.push_back({after_operands, ","});
    edits.push_back({{offset->range.begin, offset->value->begin}, ""});
  } else {
    edits.push_back({after_operands, formatted(", {}", value)});
    append(edits, removal(reading.line, offset->range));
  }
  Cause cause{"unsupported-modifier", offset->range,
              formatted("'{}' takes this offset as its last operand, without 'offset:'", clause.name)};
  cause.prove_by({formatted("write {} as an operand", quoted(value)), std::move(edits)});
  causes.push_back(std::move(cause));
}

void drop_returning_mends(Causes& causes) {
  const auto returns = [](const LineEdit& edit) { return sets_return_bit(edit.text); };
  for (Cause& cause : causes)
    std::erase_if(cause.mends, [&](const Mend& mend) { return std::ranges::any_of(mend.edits, returns); });
}

}  // namespace

const Mismatch* rival_of(const Reading& reading, const Fit& fit, const Part* part) {
  for (const Fit& other : reading.fits) {
    if (&other == &fit || other.mismatch_of(part) != nullptr) continue;
    if (other.has_wrong_count() && (part == nullptr || part->kind != PartKind::Modifier)) continue;
    for (const Mismatch& mismatch : other.mismatches) {
      if (mismatch.part == nullptr || fit.mismatch_of(mismatch.part) == nullptr) return &mismatch;
    }
  }
  return nullptr;
}

std::string condition_for(const Reading& reading, const Fit& fit, const Part* part) {
  const Mismatch* const rival = rival_of(reading, fit, part);
  if (rival == nullptr) return "";
  if (rival->flaw == Flaw::MissingModifier) return formatted("without '{}', ", rival->modifier->name);
  if (rival->operand == nullptr) return rival->part == nullptr ? "" : formatted("with {}, ", quoted(rival->part->text));
  return formatted("with {} as {}, ", quoted(rival->part->text), rival->operand->name);
}

Causes causes_of(const Line& line, const std::vector<std::string_view>& macros, Effort effort) {
  for (const Clause& clause : line.clauses) {
    if (clause.resolved.instruction == nullptr) return absent_mnemonic(line, clause, macros, effort);
    if (clause.resolved.forms.empty()) return {absent_encoding(line, clause)};
    if (line.clauses.size() > 2 || clause.operands.size() + clause.modifiers.size() > most_parts) return {};
  }
  Causes causes;
  add_syntax_causes(line, causes);
  std::vector<Reading> readings;
  for (const Clause& clause : line.clauses) {
    if (!readings.emplace_back(line, clause).fits.empty()) continue;
    add_pairing_causes(line, causes);
    return causes;
  }
  const Reading& first = readings.front();
  add_register_conflicts(readings, causes);
  add_scalar_causes(readings, causes);
  add_symbolic_causes(first, causes);
  if (readings.size() == 1 && effort == Effort::Full) {
    add_changed_mnemonic(first, causes);
    add_needless_suffix(first, causes);
    add_swapped_operands(first, causes);
    add_offset_as_operand(first, causes);
    add_image_size_causes(first, causes);
  }
  add_misfits(readings, effort, causes);
  if (readings.size() == 1 && effort == Effort::Full) add_modifier_combinations(first, causes);
  if (lacks_destination(first)) drop_returning_mends(causes);
  return causes;
}

}  // namespace gfxasm::refusals
