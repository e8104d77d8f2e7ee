// Operands that are missing, too many, or in each other's place.
#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/register_edits.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

template <typename Operands, typename NameOf>
std::vector<std::string> operand_names(const Operands& operands, NameOf name_in) {
  std::vector<std::string> names;
  names.reserve(operands.size());
  for (const auto& operand : operands) names.emplace_back(name_in(operand));
  return names;
}

std::string signature_of(const Reading& reading, const Fit& fit) {
  const std::vector<isa::Operand>& operands = fit.form->operands;
  const size_t written = reading.clause.operands.size();
  if (operands.empty()) return formatted("'{}' takes no operands, but has {}", reading.clause.name, written);
  return formatted("'{}' takes {} ({}), but has {}", reading.clause.name, counted(operands.size(), "operand"),
                   joined(operand_names(operands, [](auto& operand) { return operand.name; }), ", "), written);
}

/// "with 'glc', ", if the count would be right but for that modifier.
std::string modifier_to_blame(const Reading& reading) {
  for (const Fit& other : reading.fits) {
    if (other.mismatches.size() == 1 && other.mismatches[0].flaw == Flaw::ModifierOfOtherForm)
      return formatted("with {}, ", quoted(other.mismatches[0].part->text));
  }
  return "";
}

LineEdit insertion(const Clause& clause, size_t gap, const std::string& text) {
  if (gap < clause.operands.size()) {
    const Offset at = clause.operands[gap].range.begin;
    return {{at, at}, text + ", "};
  }
  const Offset at = gap == 0 ? clause.mnemonic.end : clause.operands.back().range.end;
  return {{at, at}, (gap == 0 ? " " : ", ") + text};
}

void add_missing(const Reading& reading, const Fit& fit, Cause& cause) {
  const auto names = operand_names(fit.missing, [](auto* operand) { return operand->name; });
  if (fit.is_gap_plain && !reading.clause.operands.empty())
    cause.message += formatted("; {} {} missing", listed(names, "and"), names.size() == 1 ? "is" : "are");
  const isa::Operand& first = *fit.missing[0];
  if (names.size() == 1 && first.kind == isa::OperandKind::Token) {
    return cause.prove_by(
        {"add " + quoted(first.token), {insertion(reading.clause, fit.gap, std::string(first.token))}});
  }
  std::string rest;
  for (size_t index = 1; index < fit.missing.size(); ++index)
    rest += ", " + stand_ins(reading, fit, *fit.missing[index])[0];
  for (const std::string& text : stand_ins(reading, fit, first))
    cause.proofs.push_back({insertion(reading.clause, fit.gap, text + rest)});
}

void add_surplus(const Reading& reading, const Fit& fit, Cause& cause) {
  const size_t surplus = std::ranges::count(fit.slots, nullptr);
  const Part& first = reading.clause.operands[fit.gap];
  cause.place = {first.range.begin, reading.clause.operands[fit.gap + surplus - 1].range.end};
  const std::string text = quoted(cause.place.in(reading.line.text));
  const auto is_that = [&](std::string_view implicit) { return first.name.starts_with(implicit); };
  if (fit.gap == 0 && std::ranges::any_of(fit.form->implicit_writes, is_that)) {
    cause.message +=
        formatted("; on {} it writes {} implicitly, with no destination operand", reading.line.chip(), text);
  } else if (fit.is_gap_plain) {
    cause.message += formatted("; {} has no place", text);
  }
  cause.prove_by({"remove " + text, removal(reading.line, cause.place)});
}

}  // namespace

Cause count_cause(const Reading& reading, const Fit& fit) {
  Cause cause{"operand-count", reading.clause.mnemonic,
              formatted("too {} operands: {}{}", fit.missing.empty() ? "many" : "few", modifier_to_blame(reading),
                        signature_of(reading, fit))};
  if (fit.missing.empty()) {
    add_surplus(reading, fit, cause);
  } else {
    add_missing(reading, fit, cause);
  }
  return cause;
}

void add_swapped_operands(const Reading& reading, Causes& causes) {
  for (const Fit& fit : reading.fits) {
    if (fit.mismatches.size() != 2 || reading.best().mismatches.empty()) continue;
    const Mismatch& left = fit.mismatches[0];
    const Mismatch& right = fit.mismatches[1];
    if (left.operand == nullptr || right.operand == nullptr) continue;
    // One mistake in one operand explains more simply than a swap, unless the operand is of another kind altogether.
    if (reading.best().mismatches.size() == 1 && reading.best().mismatches[0].flaw != Flaw::Kind) continue;
    Cause cause{"swapped-operands",
                {left.part->range.begin, right.part->range.end},
                formatted("{} and {} are the wrong way round: '{}' takes {} before {}", named(*left.part),
                          named(*right.part), reading.clause.name, left.operand->name, right.operand->name)};
    cause.prove_by(
        {"swap the two operands",
         {{left.part->range, std::string(right.part->text)}, {right.part->range, std::string(left.part->text)}}});
    causes.push_back(std::move(cause));
  }
}

}  // namespace gfxasm::refusals
