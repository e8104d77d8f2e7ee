#include "isa/field_operands.h"

#include <algorithm>

#include "base/format.h"
#include "isa/field_values.h"

namespace gfxasm::isa {
namespace {

constexpr std::uint64_t literal_code = 255;
constexpr std::uint64_t long_literal_code = 254;
constexpr std::uint64_t first_vgpr_code = 256;

std::string range_text(std::string_view file, std::uint64_t first, int count) {
  return count == 1 ? formatted("{}{}", file, first) : formatted("{}[{}:{}]", file, first, first + count - 1);
}

bool is_agpr(const LaidOutInstruction& instruction, const PlacedField& field) {
  return field.row->kind == FieldKind::Agpr || field.row->kind == FieldKind::AgprSource ||
         std::ranges::any_of(instruction.fields, [&](const PlacedField& other) {
           return other.row->kind == FieldKind::Acc && acts_on(other, field.row->name);
         });
}

std::string vector_register(const LaidOutInstruction& instruction, const PlacedField& field, std::uint64_t number) {
  const std::string_view text = bare_operand(instruction.operand_in(field));
  if (!text.ends_with(".l") && !text.ends_with(".h")) {
    return range_text(is_agpr(instruction, field) ? "a" : "v", number, register_count(text));
  }
  // The short encodings have no op_sel, and spend the number's top bit on the half.
  if (matches("VOP[12C]", instruction.situation.family))
    return formatted("v{}.{}", number % 128, number < 128 ? 'l' : 'h');
  const PlacedField* const op_sel = instruction.find("op_sel");
  if (op_sel == nullptr || op_sel->row->subjects.empty())
    return formatted("v{}{}", number, text.substr(text.size() - 2));
  return formatted("v{}.{}", number, acts_on(*op_sel, field.row->name) ? 'h' : 'l');
}

std::string scalar_register(const LaidOutInstruction& instruction, std::uint64_t code, std::string_view text) {
  if (const NamedValue* const special = find_value("special_register", code, instruction.situation)) {
    // A pair such as `vcc` has the code of its low half.
    return std::string(special->name == std::string(text) + "_lo" ? text : special->name);
  }
  const std::uint64_t first_ttmp = instruction.target.generation() >= Generation::Gfx9 ? 108 : 112;
  if (code < 106) return range_text("s", code, register_count(text));
  if (code >= first_ttmp && code < 124) return range_text("ttmp", code - first_ttmp, register_count(text));
  return "no register of this chip";
}

std::string source_meaning(const LaidOutInstruction& instruction, const PlacedField& field) {
  if (field.value >= first_vgpr_code) return vector_register(instruction, field, field.value - first_vgpr_code);
  if (announces_literal(instruction, field))
    return field.value == literal_code ? "literal follows" : "64-bit literal follows";
  if (const std::optional<std::string> text = inline_constant_text(field.value)) return "inline constant " + *text;
  return scalar_register(instruction, field.value, bare_operand(instruction.operand_in(field)));
}

ConstantType type_of(const LaidOutInstruction& instruction, std::string_view name) {
  const bool is_pair = instruction.situation.family.starts_with("VOPD");
  const bool is_second = is_pair && name.ends_with('y');
  if (is_pair && name != "literal") name.remove_suffix(1);
  if (name.starts_with("scale_") || name.ends_with("offset")) return {};
  if (instruction.is("@mix") && name.starts_with("src")) {
    const bool is_narrow = ((instruction.situation.value_of("op_sel_hi") >> (name.back() - '0')) & 1) != 0;
    if (!is_narrow) return {32, NumberFormat::Float};
  }
  return operand_type(is_second ? instruction.printed.second_mnemonic : instruction.printed.mnemonic, name);
}

Constant literal_for(const LaidOutInstruction& instruction, const PlacedField& literal, std::string_view name) {
  return literal_constant(literal.value, literal.bits[0].width() / 8, type_of(instruction, name));
}

}  // namespace

bool acts_on(const PlacedField& field, std::string_view subject) {
  const std::vector<std::string_view>& subjects = field.row->subjects;
  const auto place = std::ranges::find(subjects, subject);
  if (place == subjects.end()) return false;
  return ((field.bits[0].width() == 1 ? field.value : field.value >> (place - subjects.begin())) & 1) != 0;
}

bool announces_literal(const LaidOutInstruction& instruction, const PlacedField& field) {
  return field.row->kind == FieldKind::Source &&
         (field.value == literal_code ||
          (field.value == long_literal_code && instruction.target.generation() == Generation::Gfx125));
}

std::optional<Constant> constant_in(const LaidOutInstruction& instruction, const PlacedField& field) {
  if (field.row->kind == FieldKind::Literal) {
    const auto user = std::ranges::find_if(
        instruction.fields, [&](const PlacedField& source) { return announces_literal(instruction, source); });
    return literal_for(instruction, field, user == instruction.fields.end() ? "literal" : user->row->name);
  }
  const PlacedField* const literal = instruction.find("literal");
  if (literal != nullptr && announces_literal(instruction, field))
    return literal_for(instruction, *literal, field.row->name);
  if (field.row->kind != FieldKind::Source && field.row->kind != FieldKind::AgprSource) return std::nullopt;
  return inline_constant(field.value, type_of(instruction, field.row->name));
}

std::string register_meaning(const LaidOutInstruction& instruction, const PlacedField& field) {
  const std::string_view text = instruction.operand_in(field);
  if (text == "off") return "off: no register";
  switch (field.row->kind) {
    case FieldKind::SgprPair: return scalar_register(instruction, field.value * 2, text);
    case FieldKind::SgprQuad: return scalar_register(instruction, field.value * 4, text);
    case FieldKind::PairedVgpr:
      // The lowest bit is not stored: it is the opposite of the first destination's.
      return vector_register(instruction, field, field.value * 2 + (~instruction.situation.value_of("vdstx") & 1));
    case FieldKind::Vgpr:
    case FieldKind::Address:
    case FieldKind::Agpr: return vector_register(instruction, field, field.value % first_vgpr_code);
    default: return source_meaning(instruction, field);
  }
}

}  // namespace gfxasm::isa
