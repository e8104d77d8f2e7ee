#include "isa/fields.h"

#include <algorithm>

#include "isa/encoding.h"
#include "isa/encoding_layouts.h"
#include "isa/field_meanings.h"
#include "isa/field_operands.h"

namespace gfxasm::isa {
namespace {

void link(Field& field, const LaidOutInstruction& instruction, std::string_view operand_name,
          const std::vector<BitRun>& bits) {
  for (size_t index = 0; index < instruction.operand_names.size(); ++index) {
    if (instruction.operand_names[index] == operand_name) field.operands.push_back({index, bits});
  }
}

/// A bit that acts on an operand belongs to it only if the operand's text shows it, as `-v0`, `a0` and `v0.h` do.
void link_subjects(Field& field, const LaidOutInstruction& instruction, const PlacedField& placed) {
  const LayoutRow& row = *placed.row;
  for (size_t place = 0; place < row.subjects.size(); ++place) {
    const std::string_view subject = row.subjects[place];
    const int position = field.bits[0].low + (field.width() == 1 ? 0 : static_cast<int>(place));
    const bool is_shown = row.kind != FieldKind::Modifier ||
                          (row.name == "op_sel" && bare_operand(instruction.operand(subject)).ends_with(".h"));
    if (row.name == "attrchan") {
      link(field, instruction, subject, field.bits);
    } else if (is_shown && acts_on(placed, subject)) {
      link(field, instruction, subject, {{position, position}});
    }
  }
}

Field described(const LaidOutInstruction& instruction, const PlacedField& placed) {
  const LayoutRow& row = *placed.row;
  Field field{.name = std::string(row.name),
              .bits = placed.bits,
              .value = placed.value,
              .meaning = field_meaning(instruction, placed),
              .modifiers = {row.modifiers.begin(), row.modifiers.end()},
              .is_signed = row.kind == FieldKind::Signed};
  if (!instruction.operand_in(placed).empty()) {
    link(field, instruction, row.kind == FieldKind::Address ? "vaddr" : row.name, field.bits);
  }
  link_subjects(field, instruction, placed);
  if (row.kind == FieldKind::Extension && instruction.encoding.ends_with("DPP8")) field.modifiers = {"fi"};
  if (row.kind == FieldKind::Literal) {
    for (const PlacedField& source : instruction.fields) {
      if (announces_literal(instruction, source)) link(field, instruction, source.row->name, field.bits);
    }
  }
  return field;
}

/// Adds a field for each run of bits that has none. No such run crosses from one word into the next.
void fill_gaps(std::vector<Field>& fields, std::span<const std::uint8_t> bytes, const std::string& name) {
  std::vector<bool> is_taken(bytes.size() * 8);
  for (const Field& field : fields) {
    for (const BitRun run : field.bits) std::fill_n(is_taken.begin() + run.low, run.width(), true);
  }
  const int size = static_cast<int>(is_taken.size());
  for (int low = 0; low < size; ++low) {
    if (is_taken[low]) continue;
    int high = low;
    while (high + 1 < size && (high + 1) % 32 != 0 && !is_taken[high + 1]) ++high;
    const std::uint64_t value = bits_at(bytes, low, high - low + 1);
    fields.push_back({.name = name, .bits = {{high, low}}, .value = value, .meaning = value == 0 ? "" : name});
    low = high;
  }
}

int lowest_bit(const Field& field) {
  return std::ranges::min(field.bits, {}, &BitRun::low).low;
}

}  // namespace

int Field::width() const {
  int sum = 0;
  for (const BitRun run : bits) sum += run.width();
  return sum;
}

std::int64_t Field::number() const {
  return is_signed ? sign_extended(value, width()) : static_cast<std::int64_t>(value);
}

std::vector<Field> decode_fields(const Target& target, std::string_view canonical_text,
                                 std::span<const std::uint8_t> bytes) {
  const LaidOutInstruction instruction = lay_out(target, canonical_text, bytes);
  std::vector<Field> fields;
  fields.reserve(instruction.fields.size());
  for (const PlacedField& placed : instruction.fields) fields.push_back(described(instruction, placed));
  fill_gaps(fields, bytes, instruction.encoding.empty() ? "unknown" : "reserved");
  std::ranges::sort(fields, {}, lowest_bit);
  return fields;
}

const Field* find_field(const std::vector<Field>& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

const Field* field_of_modifier(const std::vector<Field>& fields, std::string_view modifier) {
  const auto found = std::ranges::find_if(
      fields, [&](const Field& field) { return std::ranges::count(field.modifiers, modifier) > 0; });
  return found == fields.end() ? nullptr : &*found;
}

std::vector<BitRun> bits_of_operand(const std::vector<Field>& fields, size_t operand_index) {
  std::vector<BitRun> bits;
  for (const Field& field : fields) {
    for (const OperandLink& operand : field.operands) {
      if (operand.index == operand_index) bits.insert(bits.end(), operand.bits.begin(), operand.bits.end());
    }
  }
  return bits;
}

}  // namespace gfxasm::isa
