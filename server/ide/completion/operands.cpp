#include <algorithm>

#include "base/strings.h"
#include "ide/completion/places.h"
#include "ide/typing/operand_rules.h"
#include "isa/form_traits.h"

namespace gfxasm::completion {
namespace {

/// The signs and bars before the cursor's word; nothing if anything else is there, as in an expression.
std::optional<typing::WrittenOperand> wrapping_at_cursor(const Site& site) {
  const Offset begin =
      std::min(site.context.statement.parts[*site.context.part].range.begin, site.context.replaced.begin);
  std::string_view lead = TextRange{begin, site.context.replaced.begin}.in(site.line.text);
  const auto take = [&](std::string_view start) {
    if (!lead.starts_with(start)) return false;
    lead = trimmed(lead.substr(start.size()));
    return true;
  };
  typing::WrittenOperand wrapping;
  wrapping.has_sext = take("sext(");
  wrapping.has_neg = take("-") || take("neg(");
  wrapping.has_abs = take("|") || take("abs(");
  return lead.empty() ? std::optional(wrapping) : std::nullopt;
}

bool takes_constant(const typing::TypedInstruction& typed, std::optional<std::int64_t> value, const Site& site) {
  // What has no number yet becomes a literal, whatever it turns out to be.
  const typing::WrittenOperand constant{
      .shape = typing::OperandShape::Constant, .text = "?", .value = value.value_or(255)};
  return std::ranges::any_of(typed.readings, [&](const typing::Reading& reading) {
    const isa::OperandKind kind = reading.operands[*typed.cursor_operand]->kind;
    const bool takes_number = kind != isa::OperandKind::Label && kind < isa::OperandKind::ExportTarget;
    return takes_number && typing::can_stand_at(constant, *typed.cursor_operand, reading, typed, site.target);
  });
}

/// The one VGPR or tuple that an entry of an image's address list holds.
void offer_list_entries(const Site& site, const typing::TypedInstruction& typed) {
  const isa::Operand& address = *typed.readings[0].operands[*typed.cursor_operand];
  const size_t index = site.context.list->index;
  if (index >= static_cast<size_t>(address.list_limit) || !site.fills_item(*site.context.list)) return;
  const isa::Operand entry{.takes_vgpr = true,
                           .bits = index < address.list_bits.size() ? address.list_bits[index] : 32};
  const isa::Form form;
  offer_registers(site, {.mnemonic = typed.mnemonic, .cursor_operand = 0, .readings = {{&form, {&entry}}}}, {});
}

}  // namespace

void offer_operands(const Site& site, const typing::TypedInstruction& typed) {
  if (site.context.list) return offer_list_entries(site, typed);
  const std::optional<typing::WrittenOperand> wrapping = wrapping_at_cursor(site);
  if (site.context.call && !wrapping) return offer_call_arguments(site);
  bool takes_address = false;
  for (const typing::Reading& reading : typed.readings) {
    const isa::Operand& operand = *reading.operands[*typed.cursor_operand];
    if (wrapping || isa::is_made_of_calls(operand) || operand.kind == isa::OperandKind::Version)
      offer_symbolic_operand(site, operand);
    if (operand.kind == isa::OperandKind::Label) offer_labels(site, Rank::Likely);
    takes_address |= operand.takes_literal && operand.bits == 32 && operand.type == isa::ValueType::I32;
  }
  if (wrapping) offer_registers(site, typed, *wrapping);
  // Nothing may stand beside `vmcnt(0)` but another counter.
  if (isa::is_made_of_calls(*typed.readings[0].operands[0]) &&
      (contains(site.line.before_word(), ")") || site.context.statement.parts.size() > 1))
    return;
  if (wrapping) {
    offer_constants(site, [&](std::optional<std::int64_t> value) { return takes_constant(typed, value, site); });
  } else {
    offer_constants(site);
  }
  if (takes_address && takes_constant(typed, std::nullopt, site)) offer_labels(site, Rank::Rare);
}

}  // namespace gfxasm::completion
