#include "diagnose/refusals/fit.h"

#include <algorithm>

#include "diagnose/refusals/modifier_values.h"
#include "diagnose/refusals/operand_fit.h"

namespace gfxasm::refusals {
namespace {

/// A line that leaves out `vcc` is rarer than one that lacks an operand.
constexpr int cost_of_unwritten_mask = 2;

/// More than for three bare registers, since nobody writes `.h` by accident.
constexpr int cost_of_ignored_half = 6;

int cost_of(Flaw flaw) {
  switch (flaw) {
    case Flaw::ModifierOfOtherForm: return 5;
    case Flaw::Kind: return 4;
    case Flaw::TooFew:
    case Flaw::TooMany: return 3;
    case Flaw::Width:
    case Flaw::Half:
    case Flaw::MissingModifier: return 2;
    default: return 1;
  }
}

void add(Fit& fit, const Mismatch& mismatch) {
  fit.mismatches.push_back(mismatch);
  fit.cost += cost_of(mismatch.flaw);
}

void compare_operands(const Line& line, const Clause& clause, Fit& fit) {
  const Part* sets_file = nullptr;
  for (size_t index = 0; index < fit.slots.size(); ++index) {
    const isa::Operand* const operand = fit.slots[index];
    const Part& part = clause.operands[index];
    if (operand == nullptr) continue;
    if (const std::optional<Flaw> flaw = flaw_of(line, clause, *fit.form, *operand, part)) {
      add(fit, {*flaw, &part, operand});
    } else if (operand->shares_file && part.is_vector()) {
      if (sets_file == nullptr) sets_file = &part;
      if (sets_file->file != part.file) add(fit, {Flaw::MixedFiles, &part, operand, nullptr, sets_file});
    }
  }
}

/// Takes the operands that are missing, or too many, to be at `gap`.
Fit fit_with_gap(const Line& line, const Clause& clause, const isa::Form& form,
                 const std::vector<const isa::Operand*>& expected, size_t gap) {
  Fit fit{.form = &form, .slots = expected, .gap = gap};
  const int surplus = static_cast<int>(clause.operands.size()) - static_cast<int>(expected.size());
  const auto at_gap = fit.slots.begin() + gap;
  if (surplus > 0) {
    fit.slots.insert(at_gap, surplus, nullptr);
    add(fit, {Flaw::TooMany, &clause.operands[gap]});
  } else if (surplus < 0) {
    fit.missing.assign(at_gap, at_gap - surplus);
    fit.slots.erase(at_gap, at_gap - surplus);
    add(fit, {Flaw::TooFew});
  }
  if (surplus != 0) fit.cost += 2 * (std::abs(surplus) - 1);
  compare_operands(line, clause, fit);
  return fit;
}

/// True if the first operand looks like the result that `form` writes implicitly, as the mask of `v_cmpx` does.
bool names_implicit_result(const Clause& clause, const isa::Form& form) {
  if (form.operands.empty() || form.operands[0].role != isa::OperandRole::Read) return false;
  const Part& first = clause.operands[0];
  return first.is_scalar_register() && std::ranges::any_of(form.implicit_writes, [&](std::string_view implicit) {
           return implicit == "exec" || first.name.starts_with(implicit);
         });
}

Fit fit_operands(const Line& line, const Clause& clause, const isa::Form& form,
                 const std::vector<const isa::Operand*>& expected) {
  size_t gap = std::min(expected.size(), clause.operands.size());
  Fit best = fit_with_gap(line, clause, form, expected, gap);
  while (best.has_wrong_count() && gap-- > 0) {
    Fit fit = fit_with_gap(line, clause, form, expected, gap);
    if (fit.cost == best.cost) best.is_gap_plain = false;
    if (fit.cost < best.cost) best = std::move(fit);
  }
  if (clause.operands.size() == expected.size() + 1 && names_implicit_result(clause, form)) {
    Fit fit = fit_with_gap(line, clause, form, expected, 0);
    if (fit.cost == best.cost) return fit;
  }
  return best;
}

Fit fit_operands(const Line& line, const Clause& clause, const isa::Form& form) {
  std::vector<const isa::Operand*> expected;
  expected.reserve(form.operands.size());
  for (const isa::Operand& operand : form.operands) expected.push_back(&operand);
  Fit full = fit_operands(line, clause, form, expected);
  if (full.missing.empty() || std::erase_if(expected, [](auto* operand) { return operand->is_optional; }) == 0)
    return full;
  Fit brief = fit_operands(line, clause, form, expected);
  if (std::ranges::any_of(form.operands, &isa::Operand::is_lane_mask)) brief.cost += cost_of_unwritten_mask;
  return brief.cost <= full.cost ? brief : full;
}

bool is_same_setting(const isa::Modifier& left, const isa::Modifier& right) {
  return &left == &right || (!left.group.empty() && left.group == right.group);
}

/// The first written modifier that sets what `modifier` does.
const Part* find_setting(const Clause& clause, const isa::Form& form, const isa::Modifier& modifier) {
  for (const Part& part : clause.modifiers) {
    const isa::Modifier* const written = form.find_modifier(modifier_spelt(part.name));
    if (written != nullptr && is_same_setting(*written, modifier)) return &part;
  }
  return nullptr;
}

void compare_modifiers(const Line& line, const Clause& clause, Fit& fit) {
  for (const Part& part : clause.modifiers) {
    const std::string_view name = modifier_spelt(part.name);
    const isa::Modifier* const modifier = fit.form->find_modifier(name);
    if (modifier == nullptr) {
      const bool is_foreign = clause.resolved.instruction->find_modifier(name) == nullptr;
      add(fit, {is_foreign ? Flaw::ForeignModifier : Flaw::ModifierOfOtherForm, &part});
    } else if (const Part* const first = find_setting(clause, *fit.form, *modifier); first != &part) {
      add(fit, {Flaw::RepeatedModifier, &part, nullptr, modifier, first});
    } else if (has_wrong_value(line, *modifier, part)) {
      add(fit, {Flaw::ModifierValue, &part, nullptr, modifier});
    }
  }
  const isa::Modifier* last_missing = nullptr;
  for (const isa::Modifier& modifier : fit.form->modifiers) {
    if (!modifier.is_required || find_setting(clause, *fit.form, modifier) != nullptr) continue;
    if (last_missing != nullptr && is_same_setting(*last_missing, modifier)) continue;
    add(fit, {Flaw::MissingModifier, nullptr, nullptr, &modifier});
    // These choose an encoding or an access of their own, so nobody forgets them unless a suffix asks for them.
    if (modifier.group == "dpp_ctrl" || modifier.name == "dpp8" || modifier.name == "tfe" || modifier.name == "lds")
      fit.cost += 4;
    last_missing = &modifier;
  }
}

/// Where suffixed and bare 16-bit registers are mixed, the bare ones are at fault.
void prefer_halves(std::vector<Fit>& fits) {
  const auto is_taken_as_half = [&](const Mismatch& mismatch) {
    return mismatch.flaw == Flaw::Half && mismatch.part->half != RegisterHalf::Whole &&
           std::ranges::any_of(fits, [&](const Fit& other) {
             return !other.has_wrong_count() && other.mismatch_of(mismatch.part) == nullptr;
           });
  };
  for (Fit& fit : fits) {
    if (std::ranges::any_of(fit.mismatches, is_taken_as_half)) fit.cost += cost_of_ignored_half;
  }
}

bool may_stand_at(const isa::Form& form, const Line& line, const Clause& clause) {
  const bool is_second = form.kind == isa::FormKind::VopdY || form.kind == isa::FormKind::Vopd3Y;
  if (line.clauses.size() == 1) return !form.is_vopd();
  return form.is_vopd() && is_second == (&clause != line.clauses.data());
}

}  // namespace

const Mismatch* Fit::mismatch_of(const Part* part) const {
  const auto found = std::ranges::find(mismatches, part, &Mismatch::part);
  return found == mismatches.end() ? nullptr : &*found;
}

Reading::Reading(const Line& whole, const Clause& instruction) : line(whole), clause(instruction) {
  for (const isa::Form* const form : clause.resolved.forms) {
    if (!may_stand_at(*form, line, clause)) continue;
    fits.push_back(fit_operands(line, clause, *form));
    compare_modifiers(line, clause, fits.back());
  }
  prefer_halves(fits);
  // Of forms that fit equally, the long encoding allows most, so that what it refuses is truly impossible.
  std::ranges::stable_sort(fits, {}, [](const Fit& fit) {
    return std::tuple(fit.cost, fit.form->kind != isa::FormKind::E64, fit.form->find_modifier("offen") == nullptr);
  });
}

}  // namespace gfxasm::refusals
