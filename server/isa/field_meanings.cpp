#include "isa/field_meanings.h"

#include "base/format.h"
#include "base/strings.h"
#include "isa/field_immediates.h"
#include "isa/field_lanes.h"
#include "isa/field_memory.h"
#include "isa/field_operands.h"
#include "isa/field_selectors.h"
#include "isa/field_values.h"

namespace gfxasm::isa {
namespace {

using Clauses = std::vector<std::string>;

std::string opcode_meaning(const LaidOutInstruction& instruction, std::string_view name) {
  if (name == "scale_opcode") return "loads the scales";
  return std::string(name == "opcodey" ? instruction.printed.second_mnemonic : instruction.printed.mnemonic);
}

std::string literal_meaning(const LaidOutInstruction& instruction, const PlacedField& field) {
  const Constant constant = constant_in(instruction, field).value();
  const bool is_integer = constant.type.format == NumberFormat::Integer;
  return formatted("{} = {}", constant.hex(), is_integer ? constant.decimal() : constant.floating());
}

/// For the fields whose bits each act on an operand.
Clauses subject_clauses(const LaidOutInstruction& instruction, const PlacedField& field) {
  const std::string_view name = field.row->name;
  Clauses clauses;
  for (const std::string_view subject : field.row->subjects) {
    const std::string_view operand = instruction.operand(subject);
    if (operand.empty() || !acts_on(field, subject)) continue;
    if (field.row->kind == FieldKind::Acc && !operand.starts_with('a')) continue;
    const std::string_view effect = field.row->kind == FieldKind::Acc ? "is in AGPRs"
                                    : contains(operand, "sext(")      ? "is sign-extended"
                                    : name.ends_with("abs")           ? "is read as its absolute value"
                                                                      : "is negated";
    clauses.push_back(formatted("{} {}", subject, effect));
  }
  return clauses;
}

std::string control_meaning(const LaidOutInstruction& instruction, const PlacedField& field) {
  constexpr std::uint64_t first_parameter_target = 32;
  if (field.row->name == "en") return "exports " + component_list(field.value);
  if (field.row->name == "tgt" && field.value >= first_parameter_target) {
    return formatted("param{}", field.value - first_parameter_target);
  }
  return value_meaning(field.row->name, field.value, instruction.situation);
}

Clauses modifier_clauses(const LaidOutInstruction& instruction, const PlacedField& field) {
  const std::string_view name = field.row->name;
  if (matches("op_sel,op_sel_hi,neg_lo,neg_hi,neg", name)) return selector_clauses(instruction, field);
  if (name == "bitop3") return {truth_table_meaning(instruction, field.value)};
  if (name == "dpp_ctrl") return {dpp_control_meaning(*instruction.target.chip, field.value)};
  if (name == "dpp8") return {dpp8_meaning(field.value)};
  if (name == "row_mask" || name == "bank_mask") return {dpp_mask_meaning(instruction.target, name, field.value)};
  if (name == "offset" && instruction.is("ds_swizzle_b32")) return {swizzle_meaning(instruction.target, field.value)};
  if (name.starts_with("offset")) return {offset_meaning(instruction, field)};
  if (name == "dmask") return {dmask_meaning(instruction, field.value)};
  if (name == "format") return {buffer_format_meaning(instruction.target, field.value)};
  if (matches("sc[01]", name) && !instruction.is("*atomic*")) return {scope_bits_meaning(instruction.situation)};
  const std::string meaning = value_meaning(name, field.value, instruction.situation);
  if (matches("matrix_[ab]_fmt", name) && !meaning.empty()) {
    const std::string_view operand = instruction.operand(name == "matrix_a_fmt" ? "src0" : "src1");
    return {formatted("{} ({})", meaning, operand)};
  }
  if (field.row->subjects.empty() || meaning.empty()) return {meaning};
  const std::string_view subject = bare_operand(instruction.operand(field.row->subjects[0]));
  return {subject.empty() ? "" : formatted("{} of {}", meaning, subject)};
}

Clauses clauses_by_kind(const LaidOutInstruction& instruction, const PlacedField& field) {
  const bool holds_operand = !instruction.operand_in(field).empty();
  switch (field.row->kind) {
    case FieldKind::Encoding: return {std::string(instruction.situation.family)};
    case FieldKind::Opcode: return {opcode_meaning(instruction, field.row->name)};
    case FieldKind::Literal: return {literal_meaning(instruction, field)};
    case FieldKind::Implied: return {register_meaning(instruction, field) + ", implied"};
    case FieldKind::Immediate:
      if (!holds_operand && field.value == 0) return {};
      return spell_immediate(instruction.target, instruction.printed.mnemonic, field.value);
    case FieldKind::Parameter: return {value_meaning("parameter", field.value, instruction.situation)};
    case FieldKind::Modifier:
    case FieldKind::Signed: return modifier_clauses(instruction, field);
    case FieldKind::Sign:
    case FieldKind::Acc: return subject_clauses(instruction, field);
    case FieldKind::Extension:
    case FieldKind::Number:
    case FieldKind::Control:
    case FieldKind::Fixed: return {control_meaning(instruction, field)};
    case FieldKind::Unused: return {"unused"};
    default: return {holds_operand ? register_meaning(instruction, field) : "unused"};
  }
}

}  // namespace

std::vector<std::string> field_clauses(const LaidOutInstruction& instruction, const PlacedField& field) {
  Clauses clauses = clauses_by_kind(instruction, field);
  std::erase(clauses, "");
  if (!clauses.empty() || field.value == 0) return clauses;
  const bool has_named_values =
      field.bits[0].width() > 1 && find_value(field.row->name, 0, instruction.situation) != nullptr;
  return {has_named_values && field.row->subjects.empty() ? "a reserved value" : "unused"};
}

std::string field_meaning(const LaidOutInstruction& instruction, const PlacedField& field) {
  return joined(field_clauses(instruction, field), "; ");
}

}  // namespace gfxasm::isa
