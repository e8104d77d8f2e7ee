#include "ide/typing/phrases.h"

#include "base/format.h"
#include "base/strings.h"
#include "isa/form_traits.h"

namespace gfxasm::typing {
namespace {

std::string registers_phrase(const isa::Operand& operand, std::string_view noun, int alignment) {
  std::vector<std::string> counts;
  counts.reserve(operand.widths_bits.size());
  for (const int bits : operand.widths_bits) counts.push_back(std::to_string(bits / 32));
  const std::string phrase =
      counts.size() > 1 ? formatted("{} {}s", listed(counts, "or"), noun) : counted(operand.register_count(), noun);
  return alignment > 1 ? formatted("{} aligned to {}", phrase, alignment) : phrase;
}

std::string sentence_on_registers(const isa::Operand& operand) {
  std::vector<std::string> choices;
  if (operand.takes_vgpr) {
    choices.push_back(operand.bits == 16 ? "half a VGPR (.l or .h)"
                                         : registers_phrase(operand, "VGPR", operand.vector_alignment));
  }
  if (operand.takes_agpr) choices.push_back(registers_phrase(operand, "AGPR", operand.vector_alignment));
  if (operand.takes_sgpr) choices.push_back(registers_phrase(operand, "SGPR", operand.scalar_alignment));
  if (choices.empty()) choices.assign(operand.special_registers.begin(), operand.special_registers.end());
  if (!operand.token.empty()) choices.emplace_back(operand.token);
  if (operand.takes_inline) choices.emplace_back("an inline constant");
  if (operand.takes_literal) choices.emplace_back("a literal");
  const std::string_view verb = operand.role == isa::OperandRole::Read      ? "Reads"
                                : operand.role == isa::OperandRole::Written ? "Writes"
                                                                            : "Reads and writes";
  const std::string_view type = operand.is_lane_mask ? "one bit a lane" : name_of(operand.type);
  return formatted("{} {}{}.", verb, listed(choices, "or"), type.empty() ? "" : formatted(" ({})", type));
}

std::string numbers_of(const isa::Modifier& modifier) {
  constexpr size_t most_listed = 4;
  if (modifier.values.empty() || modifier.values.size() > most_listed) return phrase_of(modifier.range.value());
  std::vector<std::string_view> numbers;
  numbers.reserve(modifier.values.size());
  for (const isa::ModifierValue& value : modifier.values) numbers.push_back(value.text);
  return joined(numbers, "|");
}

std::string sentence_on_kind(const isa::Operand& operand) {
  switch (operand.kind) {
    case isa::OperandKind::Register: return sentence_on_registers(operand);
    case isa::OperandKind::Token: return formatted("Always {} in this form.", operand.token);
    case isa::OperandKind::Integer:
      return operand.range ? formatted("An integer, {}.", phrase_of(*operand.range)) : "An integer.";
    case isa::OperandKind::Literal: return "A constant, stored after the instruction.";
    case isa::OperandKind::Label: return "A label.";
    case isa::OperandKind::HardwareRegister: return "hwreg(register[, offset, size]), or a number.";
    case isa::OperandKind::Message: return "sendmsg(message[, operation[, stream]]), or a number.";
    case isa::OperandKind::WaitCounters: return "Counters such as vmcnt(0), or a number.";
    case isa::OperandKind::DependencyCounters: return "Counters such as depctr_va_vdst(0), or a number.";
    case isa::OperandKind::AluDelay: return "instid0(...) | instskip(...) | instid1(...), or a number.";
    case isa::OperandKind::GprIndexMode: return "gpr_idx(...) with the operands to index, or a number.";
    case isa::OperandKind::Version: return "A version such as UC_VERSION_GFX11, or a number.";
    case isa::OperandKind::ExportTarget: return "An export target such as mrt0.";
    case isa::OperandKind::Attribute: return "An attribute and its channel, such as attr0.x.";
    case isa::OperandKind::InterpolationSlot: return "p0, p10 or p20.";
  }
  return {};
}

}  // namespace

std::string phrase_of(const isa::ValueRange& range) {
  return range.min == range.max ? std::to_string(range.min) : formatted("{}..{}", range.min, range.max);
}

std::string pattern_of(const isa::Modifier& modifier) {
  switch (modifier.kind) {
    case isa::ModifierKind::Flag: return std::string(modifier.name);
    case isa::ModifierKind::Integer: return formatted("{}:{}", modifier.name, numbers_of(modifier));
    case isa::ModifierKind::List:
      return formatted("{}:[{}]", modifier.name, joined(std::vector<std::string_view>(modifier.list_length, "n"), ","));
    case isa::ModifierKind::Named: return formatted("{}:NAME", modifier.name);
  }
  return {};
}

std::string sentence_on(const isa::Operand& operand) {
  std::string text = sentence_on_kind(operand);
  if (isa::takes_sgpr_as_low_half(operand)) text += " It takes 2 SGPRs if its entries in op_sel and op_sel_hi are 0.";
  if (operand.is_optional) text += " It may be left out.";
  return text;
}

}  // namespace gfxasm::typing
