#include "isa/modifier_meanings.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "isa/field_meanings.h"
#include "isa/field_memory.h"
#include "isa/field_operands.h"
#include "isa/field_values.h"

namespace gfxasm::isa {
namespace {

using Clauses = std::vector<std::string>;

LaidOutInstruction laid_out(const EncodedInstruction& encoded) {
  return lay_out(encoded.target, encoded.canonical_text, encoded.bytes);
}

Clauses constant_clauses(const Constant& constant) {
  Clauses clauses{constant.is_inline()
                      ? "inline constant: it costs no bytes"
                      : formatted("literal: it adds {} bytes to the instruction", constant.literal_bytes),
                  "hex " + constant.hex(), "decimal " + constant.decimal(), "float " + constant.floating()};
  const ConstantType& type = constant.type;
  const bool is_widened = constant.literal_bytes == 4 && type.bits == 64 && type.format == NumberFormat::Integer;
  if (is_widened && (constant.pattern >> 31) != 0) {
    clauses.emplace(clauses.begin() + 1,
                    type.is_signed ? "its 32 bits are widened with their sign, since the operand is a signed integer"
                                   : "its 32 bits are widened with zeros, since the operand is no signed integer");
  }
  return clauses;
}

/// The clauses of the other fields that act on the operand `name`.
void add_effects(Clauses& clauses, const LaidOutInstruction& instruction, std::string_view name) {
  for (const PlacedField& field : instruction.fields) {
    const std::vector<std::string_view>& subjects = field.row->subjects;
    if (std::ranges::count(subjects, name) == 0 || field.row->kind == FieldKind::Acc ||
        matches("s[01]", field.row->name))
      continue;
    const std::string_view opening = name == "vdst" ? "the result" : name;
    for (std::string& clause : field_clauses(instruction, field)) {
      const bool is_its_own = subjects.size() == 1 || clause.starts_with(opening);
      if (is_its_own && clause != "unused") clauses.push_back(std::move(clause));
    }
  }
}

}  // namespace

std::optional<std::string> describe_modifier(std::string_view name, const Target& target, std::string_view mnemonic) {
  const Situation situation{.chip = target.chip, .mnemonic = mnemonic};
  for (const ValueTable& table : value_tables(name)) {
    if (!table.about.empty() && table.condition.holds(situation)) return table.about;
  }
  return std::nullopt;
}

std::optional<std::string> describe_modifier_value(std::string_view name, std::string_view value) {
  if (matches("format,dfmt,nfmt", name)) return describe_buffer_format(value);
  const std::string long_name = formatted("SQ_RSRC_IMG_{}", value);
  for (const ValueTable& table : value_tables(name)) {
    for (const NamedValue& entry : table.values) {
      const bool is_match = entry.name == value || entry.name == long_name;
      if (is_match && !entry.name.empty() && !entry.text.empty()) return std::string(entry.text);
    }
  }
  return std::nullopt;
}

std::vector<std::string> modifier_meaning(const EncodedInstruction& encoded, std::string_view name) {
  const LaidOutInstruction instruction = laid_out(encoded);
  const auto field = std::ranges::find_if(instruction.fields, [&](const PlacedField& candidate) {
    return std::ranges::count(candidate.row->modifiers, name) > 0;
  });
  if (field == instruction.fields.end()) {
    const bool is_fetching = name == "fi" && instruction.encoding.ends_with("DPP8");
    return is_fetching
               ? Clauses{value_meaning("extension", instruction.situation.value_of("extension"), instruction.situation)}
               : Clauses{};
  }
  Clauses clauses = field_clauses(instruction, *field);
  if (name == "op_sel" && instruction.is("v_alignb*") && encoded.target.generation() <= Generation::Gfx10) {
    // The review of llvm/llvm-project#142188, which added the modifier, left this open.
    clauses.emplace_back("unverified: the operands are 32 bits wide, and what op_sel does to them here is not settled");
  }
  return clauses;
}

std::vector<std::string> operand_meaning(const EncodedInstruction& encoded, size_t index) {
  const LaidOutInstruction instruction = laid_out(encoded);
  if (index >= instruction.operand_names.size() || instruction.encoding.empty()) return {};
  const std::string& name = instruction.operand_names[index];
  const PlacedField* const field = instruction.find(name);
  Clauses clauses;
  if (field == nullptr) {
    for (const PlacedField& entry : instruction.fields) {
      if (name != "vaddr" || entry.row->kind != FieldKind::Address || instruction.operand_in(entry).empty()) continue;
      clauses.push_back(formatted("{} is {}", entry.row->name, register_meaning(instruction, entry)));
    }
    return clauses.empty() ? Clauses{"implied by the opcode: it has no bits"} : clauses;
  }
  const std::optional<Constant> constant = constant_in(instruction, *field);
  clauses = constant ? constant_clauses(*constant) : field_clauses(instruction, *field);
  if (constant && instruction.situation.family == "SMRD") clauses.emplace_back("it counts dwords, not bytes");
  add_effects(clauses, instruction, name);
  return clauses;
}

std::optional<Constant> operand_constant(const EncodedInstruction& encoded, size_t index) {
  const LaidOutInstruction instruction = laid_out(encoded);
  if (index >= instruction.operand_names.size()) return std::nullopt;
  const PlacedField* const field = instruction.find(instruction.operand_names[index]);
  return field == nullptr ? std::nullopt : constant_in(instruction, *field);
}

}  // namespace gfxasm::isa
