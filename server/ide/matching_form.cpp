#include "ide/matching_form.h"

#include <algorithm>

#include "base/lexical.h"
#include "isa/encoding.h"
#include "isa/encoding_text.h"
#include "isa/form_traits.h"

namespace gfxasm {
namespace {

bool is_in_file(std::string_view text, char file) {
  return text.size() > 1 && text[0] == file && (text[1] == '[' || is_digit(text[1]));
}

bool fits(const isa::Operand& operand, std::string_view printed) {
  const std::string_view text = isa::bare_operand(printed);
  if (operand.kind == isa::OperandKind::Token || text == "off") return text == operand.token;
  const bool is_vector = is_in_file(text, 'v') || is_in_file(text, 'a');
  if (!is_vector && !is_in_file(text, 's'))
    return operand.kind != isa::OperandKind::Register || !is_digit(text[0]) || operand.takes_inline ||
           operand.takes_literal;
  const bool takes_file = text[0] == 'v'   ? operand.takes_vgpr
                          : text[0] == 'a' ? operand.takes_agpr
                                           : operand.takes_sgpr;
  const bool is_half = text.ends_with(".l") || text.ends_with(".h");
  return takes_file && (!is_vector || is_half == (operand.bits == 16)) &&
         (!operand.widths_bits.empty() || operand.register_count() == isa::register_count(text));
}

bool has_modifier(const isa::PrintedInstruction& printed, std::string_view name) {
  return std::ranges::count(printed.modifiers, name, &isa::PrintedModifier::name) > 0;
}

/// How many of its operands and required modifiers the instruction contradicts.
size_t misfits(const isa::Form& form, const isa::PrintedInstruction& printed,
               std::span<const isa::PrintedOperand> operands) {
  size_t count = std::ranges::count_if(form.modifiers, [&](const isa::Modifier& modifier) {
    return modifier.is_required && modifier.group.empty() && !has_modifier(printed, modifier.name);
  });
  for (size_t place = 0; place < operands.size(); ++place)
    count += fits(form.operands[place], operands[place].text) ? 0 : 1;
  return count;
}

bool has_encoding(const isa::Form& form, const EncodedInstruction& instruction) {
  const std::string_view suffix =
      isa::split_mnemonic(word_from(instruction.canonical, 0).in(instruction.canonical)).suffix;
  if (!form.is_vopd()) return suffix.empty() || std::ranges::count(form.suffixes, suffix) > 0;
  return isa::is_vopd3(form) == (isa::encoding_name(instruction.target, instruction.bytes) == "VOPD3");
}

}  // namespace

const isa::Operand* listed_operand(const EncodedInstruction& instruction, size_t index) {
  const isa::PrintedInstruction printed = isa::split_printed(instruction.canonical);
  const int half = printed.operands.at(index).half;
  const std::span operands = std::ranges::equal_range(printed.operands, half, {}, &isa::PrintedOperand::half);
  const isa::Instruction* const listed =
      isa::find_instruction(instruction.target, half == 0 ? printed.mnemonic : printed.second_mnemonic);
  if (listed == nullptr) return nullptr;
  // The counters of a wait are printed as several operands.
  if (listed->forms.size() == 1 && listed->forms[0].operands.size() == 1) return listed->forms[0].operands.data();
  const isa::Form* best = nullptr;
  for (const isa::Form& form : listed->forms) {
    if (form.operands.size() != operands.size() || !has_encoding(form, instruction)) continue;
    if (best == nullptr || misfits(form, printed, operands) < misfits(*best, printed, operands)) best = &form;
  }
  return best == nullptr ? nullptr : &best->operands[&printed.operands[index] - operands.data()];
}

}  // namespace gfxasm
