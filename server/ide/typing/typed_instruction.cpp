#include "ide/typing/typed_instruction.h"

#include <algorithm>

#include "base/strings.h"
#include "isa/form_traits.h"

namespace gfxasm::typing {
namespace {

/// What speaks against a reading. One thing that is wrong outweighs all that is merely unusual.
constexpr int misfit_cost = 4;
constexpr int unusual_cost = 1;
constexpr int impossible = 1 << 20;

std::optional<WrittenModifier> modifier_in(const syntax::LinePart& part, const isa::Instruction& instruction) {
  const std::string_view text = part.text;
  if (const size_t colon = text.find(':'); colon != std::string_view::npos && !part.modifier.empty())
    return WrittenModifier{part.modifier, trimmed(text.substr(colon + 1))};
  if (instruction.find_modifier(text) != nullptr) return WrittenModifier{text};
  if (text.starts_with("no") && instruction.find_modifier(text.substr(2)) != nullptr)
    return WrittenModifier{text.substr(2)};
  if (!part.modifier.empty() && part.separator == syntax::Separator::Space) return WrittenModifier{text};
  return std::nullopt;
}

/// Returns how many operands stand before the cursor's part.
size_t read_parts(const syntax::LineStatement& statement, std::optional<size_t> cursor_part, const Scope& scope,
                  TypedInstruction& typed) {
  size_t operands_before = 0;
  for (size_t index = 0; index < statement.parts.size(); ++index) {
    const syntax::LinePart& part = statement.parts[index];
    if (index == cursor_part) {
      operands_before = typed.operands.size();
    } else if (std::optional<WrittenModifier> modifier = modifier_in(part, *typed.mnemonic.instruction)) {
      modifier->is_before_cursor = index < cursor_part.value_or(0);
      typed.modifiers.push_back(*modifier);
    } else {
      typed.operands.push_back(read_operand(part.text, scope.target, *scope.names));
    }
  }
  return operands_before;
}

std::vector<Reading> readings_of(const std::vector<const isa::Form*>& forms) {
  std::vector<Reading> readings;
  for (const isa::Form* const form : forms) {
    const size_t first = readings.size();
    readings.push_back({form});
    for (const isa::Operand& operand : form->operands) {
      for (size_t index = first, end = readings.size(); index < end; ++index) {
        if (operand.is_optional) readings.push_back(Reading(readings[index]));
        readings[index].operands.push_back(&operand);
      }
    }
  }
  return readings;
}

bool takes(const isa::Form& form, const WrittenModifier& written) {
  const isa::Modifier* const modifier = form.find_modifier(written.name);
  if (modifier == nullptr) return false;
  // The hint is all that tells a returning atomic from its twin.
  return !written.value.starts_with("TH_") ||
         std::ranges::count(modifier->values, written.value, &isa::ModifierValue::text) > 0;
}

int cost_of_misfits(const Reading& reading, const TypedInstruction& typed, const isa::Target& target) {
  int misfits = 0;
  for (size_t index = 0; index < typed.operands.size(); ++index) {
    if (index >= reading.operands.size() || !fits(typed.operands[index], *reading.operands[index], target)) ++misfits;
  }
  for (const WrittenModifier& modifier : typed.modifiers) misfits += takes(*reading.form, modifier) ? 0 : 1;
  return misfits * misfit_cost;
}

struct Choice {
  int cost = impossible;
  std::vector<Reading> readings;
};

template <typename Cost>
Choice cheapest(const std::vector<Reading>& readings, Cost cost_of) {
  Choice choice;
  for (const Reading& reading : readings) {
    const int cost = cost_of(reading);
    if (cost < choice.cost) choice = {cost};
    if (cost == choice.cost && cost < impossible) choice.readings.push_back(reading);
  }
  return choice;
}

Choice choose_as_operand(const std::vector<Reading>& readings, const TypedInstruction& typed, const Scope& scope) {
  const size_t index = *typed.cursor_operand;
  const bool is_line_finished = index + 1 < typed.operands.size() || !typed.modifiers.empty();
  return cheapest(readings, [&](const Reading& reading) {
    if (index >= reading.operands.size()) return impossible;
    const bool is_shortened = reading.operands.size() < reading.form->operands.size();
    const bool is_unfinished =
        is_line_finished && (reading.operands.size() > typed.operands.size() || typed.lacks_modifier_of(*reading.form));
    return cost_of_misfits(reading, typed, scope.target) + (is_shortened ? unusual_cost : 0) +
           (is_unfinished ? 2 * unusual_cost : 0);
  });
}

Choice choose_as_complete(const std::vector<Reading>& readings, const TypedInstruction& typed, const Scope& scope) {
  return cheapest(readings, [&](const Reading& reading) {
    return reading.operands.size() > typed.operands.size() ? impossible : cost_of_misfits(reading, typed, scope.target);
  });
}

TypedInstruction read_other_half(const syntax::LineStatement& statement, bool is_first, const Scope& scope) {
  TypedInstruction typed{.mnemonic = isa::resolve_mnemonic(scope.target, statement.mnemonic.text)};
  if (typed.mnemonic.instruction == nullptr) return typed;
  read_parts(statement, std::nullopt, scope, typed);
  std::vector<const isa::Form*> forms = typed.mnemonic.forms;
  std::erase_if(forms, [&](const isa::Form* form) {
    return form->kind != (is_first ? isa::FormKind::VopdX : isa::FormKind::VopdY) &&
           form->kind != (is_first ? isa::FormKind::Vopd3X : isa::FormKind::Vopd3Y);
  });
  typed.readings = choose_as_complete(readings_of(forms), typed, scope).readings;
  return typed;
}

bool can_pair(const isa::Form& form, const TypedInstruction& typed) {
  if (typed.other_half.empty() || typed.other_half[0].readings.empty()) return true;
  return std::ranges::any_of(typed.other_half[0].readings,
                             [&](const Reading& other) { return isa::is_vopd3(*other.form) == isa::is_vopd3(form); });
}

/// Decides whether the cursor is at an operand or among the modifiers.
void choose_readings(const std::vector<Reading>& readings, size_t operands_before, const TypedLine& line,
                     const Scope& scope, TypedInstruction& typed) {
  const syntax::LineContext& context = line.context;
  const bool is_value = !context.modifier.empty();
  const Choice modifiers =
      operands_before == typed.operands.size() || is_value ? choose_as_complete(readings, typed, scope) : Choice{};
  typed.readings = modifiers.readings;
  if (is_value) {
    if (typed.readings.empty()) typed.readings = readings;
    return;
  }
  TypedInstruction with_operand = typed;
  with_operand.operands.insert(with_operand.operands.begin() + static_cast<std::ptrdiff_t>(operands_before),
                               WrittenOperand{});
  with_operand.cursor_operand = operands_before;
  Choice operand = choose_as_operand(readings, with_operand, scope);
  const bool follows_comma = context.statement.parts[*context.part].separator == syntax::Separator::Comma;
  const bool follows_modifier = std::ranges::any_of(typed.modifiers, &WrittenModifier::is_before_cursor);
  const int difference = operand.cost / misfit_cost - modifiers.cost / misfit_cost;
  if (operand.readings.empty() || (follows_modifier && !modifiers.readings.empty())) return;
  if (difference > 0 || (difference == 0 && !follows_comma)) return;
  typed = std::move(with_operand);
  typed.readings = std::move(operand.readings);
}

}  // namespace

const WrittenModifier* TypedInstruction::find_modifier(std::string_view name) const {
  const auto found = std::ranges::find(modifiers, name, &WrittenModifier::name);
  return found == modifiers.end() ? nullptr : &*found;
}

bool TypedInstruction::lacks(const isa::Modifier& modifier, const isa::Form& form) const {
  return std::ranges::none_of(modifiers, [&](const WrittenModifier& written) {
    const isa::Modifier* const other = form.find_modifier(written.name);
    return other == &modifier || (other != nullptr && !other->group.empty() && other->group == modifier.group);
  });
}

bool TypedInstruction::lacks_modifier_of(const isa::Form& form) const {
  return std::ranges::any_of(form.modifiers,
                             [&](const isa::Modifier& each) { return each.is_required && lacks(each, form); });
}

std::vector<const isa::Form*> usable_forms(std::vector<const isa::Form*> forms, const TypedLine& line,
                                           const TypedInstruction& typed, const Scope& scope) {
  const bool has_halves = std::ranges::any_of(forms, &isa::Form::uses_halves);
  const bool has_wholes = !std::ranges::all_of(forms, &isa::Form::uses_halves);
  std::erase_if(forms, [&](const isa::Form* form) {
    if (isa::is_second_half(*form) != line.context.first_half.has_value() || !can_pair(*form, typed)) return true;
    if (line.context.second_half && !form->is_vopd()) return true;
    return has_halves && has_wholes && scope.true16 == (form->uses_halves() ? True16::Forbidden : True16::Required);
  });
  return forms;
}

TypedInstruction instruction_at_cursor(const TypedLine& line, const Scope& scope) {
  const syntax::LineContext& context = line.context;
  TypedInstruction typed{.mnemonic = isa::resolve_mnemonic(scope.target, context.statement.mnemonic.text)};
  if (context.first_half) typed.other_half.push_back(read_other_half(*context.first_half, true, scope));
  if (context.second_half) typed.other_half.push_back(read_other_half(*context.second_half, false, scope));
  if (typed.mnemonic.forms.empty() || !context.part) return typed;
  const std::vector<Reading> readings = readings_of(usable_forms(typed.mnemonic.forms, line, typed, scope));
  if (!readings.empty() && readings[0].operands.size() == 1 && isa::is_made_of_calls(*readings[0].operands[0])) {
    typed.operands.emplace_back();
    typed.cursor_operand = 0;
    typed.readings = readings;
    return typed;
  }
  choose_readings(readings, read_parts(context.statement, context.part, scope, typed), line, scope, typed);
  return typed;
}

Reading whole_reading(const isa::Form& form) {
  return readings_of({&form}).front();
}

}  // namespace gfxasm::typing
