#include "isa/encoding_layouts.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/encoding.h"
#include "isa/records.h"

namespace gfxasm::isa {
namespace {

struct OperandOrder {
  std::vector<std::string_view> layouts;
  std::vector<std::string_view> names;
  Condition condition;
};

struct Layouts {
  std::vector<LayoutRow> rows;
  std::vector<OperandOrder> orders;
};

FieldKind kind_named(std::string_view name) {
  static constexpr std::array<std::string_view, 23> names{
      "encoding", "opcode", "extension",   "source",  "sgpr_pair", "sgpr_quad", "vgpr",   "paired_vgpr",
      "address",  "agpr",   "agpr_source", "implied", "literal",   "immediate", "number", "parameter",
      "modifier", "signed", "sign",        "acc",     "control",   "fixed",     "unused"};
  static_assert(names.size() == static_cast<size_t>(FieldKind::Unused) + 1);
  return enumerator_named<FieldKind>(names, name);
}

LayoutRow parse_row(std::string_view line, const std::vector<std::string_view>& layouts) {
  std::vector<std::string_view> words = split(line, " ");
  LayoutRow row{.line = line, .layouts = layouts, .name = words.at(1), .kind = kind_named(words.at(2))};
  row.condition = take_condition(words);
  row.subjects = members_of(take_option(words, "of"));
  row.modifiers = members_of(take_option(words, "as"));
  const bool is_modifier = row.kind == FieldKind::Modifier || row.kind == FieldKind::Signed;
  if (is_modifier && row.modifiers.empty()) row.modifiers = {row.name};
  for (const std::string_view run : split(words[0], ",")) {
    const std::vector<std::string_view> ends = split(run, ":");
    row.bits.push_back({std::stoi(std::string(ends.front())), std::stoi(std::string(ends.back()))});
  }
  return row;
}

Layouts parse_layouts() {
  Layouts result;
  std::vector<std::string_view> layouts;
  for (const std::string_view file :
       {"data/layouts/scalar.txt", "data/layouts/vector.txt", "data/layouts/memory.txt", "data/layouts/graphics.txt"}) {
    for (const std::string_view line : data_lines(file)) {
      if (line.starts_with('[')) {
        layouts = split(line, "[ ]");
      } else if (line.starts_with("operands ")) {
        std::vector<std::string_view> words = split(line.substr(line.find(' ')), " ");
        const Condition condition = take_condition(words);
        result.orders.push_back({.layouts = layouts, .names = words, .condition = condition});
      } else {
        result.rows.push_back(parse_row(line, layouts));
      }
    }
  }
  return result;
}

const Layouts& all_layouts() {
  static const Layouts layouts = parse_layouts();
  return layouts;
}

const std::vector<const LayoutRow*>& rows_of(std::string_view layout) {
  static const auto index = [] {
    std::map<std::string_view, std::vector<const LayoutRow*>> result{{"", {}}};
    for (const LayoutRow& row : all_layouts().rows) {
      for (const std::string_view name : row.layouts) result[name].push_back(&row);
    }
    return result;
  }();
  return index.at(layout);
}

bool is_free(const LaidOutInstruction& instruction, BitRun run) {
  return std::ranges::none_of(instruction.fields, [&](const PlacedField& field) {
    return std::ranges::any_of(field.bits,
                               [&](BitRun taken) { return taken.low <= run.high && run.low <= taken.high; });
  });
}

/// Adds each row of `layout` that applies and whose name and bits no earlier row has taken.
void place_rows(LaidOutInstruction& instruction, std::string_view layout, int first_bit,
                std::span<const std::uint8_t> bytes) {
  for (const LayoutRow* const row : rows_of(layout)) {
    if (instruction.find(row->name) != nullptr) continue;
    PlacedField field{.row = row};
    bool has_room = true;
    for (const BitRun run : row->bits) {
      const BitRun placed{run.high + first_bit, run.low + first_bit};
      has_room = has_room && static_cast<size_t>(placed.high) < bytes.size() * 8 && is_free(instruction, placed);
      field.bits.push_back(placed);
    }
    if (!has_room || !row->condition.holds(instruction.situation)) continue;
    for (const BitRun run : field.bits) {
      // A run of 64 bits is a field's only one, and a shift by 64 is undefined.
      field.value = (field.value << (run.width() % 64)) | bits_at(bytes, run.low, run.width());
    }
    instruction.situation.fields.push_back({row->name, field.value});
    instruction.fields.push_back(std::move(field));
  }
}

/// Of "a/b", `a` if it is a field and the operand is a register or `b` is no field.
std::string_view chosen_name(const LaidOutInstruction& instruction, std::string_view names, std::string_view operand) {
  const std::vector<std::string_view> choices = split(names, "/.");
  if (choices.size() == 1) return choices[0];
  const bool is_number = is_digit(operand.front()) || operand.front() == '-';
  const bool prefers_second =
      instruction.find(choices[0]) == nullptr || (is_number && instruction.find(choices[1]) != nullptr);
  return choices[prefers_second ? 1 : 0];
}

void name_operands(LaidOutInstruction& instruction, int half) {
  std::vector<std::string_view> operands;
  for (const PrintedOperand& operand : instruction.printed.operands) {
    if (operand.half == half) operands.push_back(operand.text);
  }
  Situation situation = instruction.situation;
  if (half == 1) situation.mnemonic = situation.second_mnemonic;
  const std::vector<OperandOrder>& orders = all_layouts().orders;
  const auto order = std::ranges::find_if(orders, [&](const OperandOrder& candidate) {
    return std::ranges::count(candidate.layouts, situation.family) > 0 &&
           (candidate.names.size() >= operands.size() || candidate.names.back().ends_with("...")) &&
           candidate.condition.holds(situation);
  });
  for (size_t index = 0; index < operands.size(); ++index) {
    std::string name;
    if (order != orders.end()) {
      name = chosen_name(instruction, order->names[std::min(index, order->names.size() - 1)], operands[index]);
    }
    if (situation.family.starts_with("VOPD") && name != "literal") name += half == 0 ? 'x' : 'y';
    instruction.operand_names.push_back(std::move(name));
  }
}

}  // namespace

std::span<const LayoutRow> layout_rows() {
  return all_layouts().rows;
}

const PlacedField* LaidOutInstruction::find(std::string_view name) const {
  const auto found = std::ranges::find_if(fields, [&](const PlacedField& field) { return field.row->name == name; });
  return found == fields.end() ? nullptr : &*found;
}

std::string_view LaidOutInstruction::operand(std::string_view name) const {
  const auto found = std::ranges::find(operand_names, name);
  return found == operand_names.end() ? "" : printed.operands[found - operand_names.begin()].text;
}

std::string_view LaidOutInstruction::operand_in(const PlacedField& field) const {
  if (field.row->kind != FieldKind::Address) return operand(field.row->name);
  std::string_view list = operand("vaddr");
  if (list.starts_with('[')) list = list.substr(1, list.size() - 2);
  const std::vector<std::string_view> entries = split(list, ", ");
  const size_t index = parse_integer(field.row->name.substr(std::string_view("vaddr").size())).value();
  return index < entries.size() ? entries[index] : "";
}

LaidOutInstruction lay_out(const Target& target, std::string_view canonical_text, std::span<const std::uint8_t> bytes) {
  LaidOutInstruction instruction{
      .target = target, .encoding = encoding_name(target, bytes), .printed = split_printed(canonical_text)};
  const std::vector<std::string_view> names = split(instruction.encoding, " ");
  instruction.situation = {.chip = target.chip,
                           .family = names.empty() ? "" : names[0],
                           .mnemonic = instruction.printed.mnemonic,
                           .second_mnemonic = instruction.printed.second_mnemonic};
  // The extension goes first, since it takes over src0 and can change how other fields are read.
  if (names.size() == 2) place_rows(instruction, names[1], static_cast<int>(bytes.size() * 8) - 32, bytes);
  place_rows(instruction, instruction.situation.family, 0, bytes);
  name_operands(instruction, 0);
  name_operands(instruction, 1);
  return instruction;
}

}  // namespace gfxasm::isa
