#include "probe/resizing.h"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/strings.h"
#include "probe/modifier_spellings.h"

namespace gfxasm::probe {
namespace {

/// Clear of the registers that examples use.
constexpr int first_address_register = 64;

std::vector<int> counts_to_try(std::string_view name) {
  if (name == "vdata") return {1, 2, 3, 4, 5};
  if (name == "vaddr") return {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16};
  return {4, 6, 8, 12, 16};
}

/// An address of `count` registers in `entries` entries, the last of which takes the rest.
std::string address_list(int count, int entries) {
  std::vector<std::string> parts;
  for (int entry = 0; entry < entries; ++entry) {
    const int registers = entry + 1 < entries ? 1 : count - entry;
    parts.push_back(Register{'v', first_address_register + 2 * entry, 32 * registers}.text());
  }
  return "[" + joined(parts, ", ") + "]";
}

std::string tuple(const Example& example, size_t index, int count) {
  const Register& sample = std::get<Register>(example.values[example.operand_slots[index][0]]);
  return Register{sample.file, first_address_register + 16 * static_cast<int>(index), 32 * count}.text();
}

/// Only gfx12 has addresses that no tuple can give; its lists have at most five entries, or four with a sampler.
std::vector<std::string> spellings_of(const Assembler& assembler, const Example& example, size_t index, int count) {
  if (operand_name(example, index) != "vaddr" || count == 1 ||
      assembler.target().generation() < isa::Generation::Gfx12) {
    return {tuple(example, index, count)};
  }
  if (count <= 4) return {address_list(count, count)};
  return {address_list(count, 5), address_list(count, 4)};
}

std::optional<Fit> fit_count(Assembler& assembler, const Example& example, const Line& line, size_t index, int count) {
  for (std::string& text : spellings_of(assembler, example, index, count)) {
    Line resized = line.with_operand(index, std::move(text));
    if (auto bytes = assembler.encode_as(*example.opcode, resized)) return Fit{std::move(resized), *bytes, 32 * count};
  }
  return std::nullopt;
}

/// The example with each choice of the modifiers that bear on the operand.
std::vector<Line> lines_that_resize(const Example& example, std::string_view name) {
  std::vector<Line> lines{example.line};
  for (const ModifierSpelling& spelling : modifier_spellings()) {
    if (spelling.resizes != name || !example.opcode->has_slot(spelling.slot)) continue;
    const size_t count = lines.size();
    std::string_view values = spelling.values.empty() ? "2 4" : spelling.values;
    if (spelling.name == "dmask") values = "3 7 15";
    for (size_t index = 0; index < count; ++index) {
      if (spelling.kind == isa::ModifierKind::Flag) {
        if (spelling.name != "d16") lines.push_back(with_modifier(lines[index], std::string(spelling.name)));
        continue;
      }
      for (const std::string_view value : split(values, " ")) {
        lines.push_back(with_modifier(lines[index], std::string(spelling.name) + ":" + std::string(value)));
      }
    }
  }
  if (name == "vdata") lines.push_back(with_modifier(example.line, "d16"));
  if (name == "vdata") lines.push_back(with_modifier(lines.back(), "tfe"));
  return lines;
}

}  // namespace

std::string operand_name(const Example& example, size_t index) {
  if (example.operand_slots[index].empty()) return "";
  std::string name(example.opcode->slots[example.operand_slots[index][0]].name);
  if (example.opcode->is_vopd() && (name.ends_with('X') || name.ends_with('Y'))) name.pop_back();
  if (name == "vaddr0") return example.opcode->mnemonic.starts_with("image_") ? "vaddr" : name;
  return name == "vdst" && example.opcode->is_image() ? "vdata" : name;
}

std::optional<size_t> resizable_operand(const Example& example, std::string_view name) {
  const bool can_vary = example.opcode->is_image()
                            ? name == "vdata" || name == "vaddr"
                            : contains(example.opcode->name, "F8F6F4") && (name == "src0" || name == "src1");
  for (size_t index = 0; can_vary && index < example.line.operands.size(); ++index) {
    if (operand_name(example, index) == name) return index;
  }
  return std::nullopt;
}

std::optional<Fit> fit_operand(Assembler& assembler, const Example& example, const Line& line, size_t index,
                               int likely_bits) {
  const std::string name = operand_name(example, index);
  std::vector<int> counts = counts_to_try(name);
  // LLVM lets 8 registers pass for an address that needs 5, 6 or 7, so those go first.
  const int likely = name == "vaddr" && likely_bits == 256 ? 7 : likely_bits / 32;
  std::ranges::stable_sort(counts, {}, [&](int count) {
    return name == "vaddr" && count == 8 ? std::max(std::abs(5 - likely), std::abs(8 - likely))
                                         : std::abs(count - likely);
  });
  for (const int count : counts) {
    std::optional<Fit> fit = fit_count(assembler, example, line, index, count);
    if (!fit) continue;
    // LLVM also lets a list of four entries pass whose last is a pair, where four registers are needed.
    const bool may_be_too_long = name == "vaddr" && count == 5 && example.opcode->has_slot("samp");
    std::optional<Fit> shorter = may_be_too_long ? fit_count(assembler, example, line, index, 4) : std::nullopt;
    return shorter ? shorter : fit;
  }
  return std::nullopt;
}

std::string width_fields(Assembler& assembler, const Example& example, size_t index) {
  const std::string name = operand_name(example, index);
  const bool is_address = name == "vaddr";
  std::map<int, Line> fitting;
  int bits = 32;
  for (const Line& line : lines_that_resize(example, name)) {
    if (std::optional<Fit> fit = fit_operand(assembler, example, line, index, bits)) {
      bits = fit->bits;
      fitting.emplace(bits / 32, line);
    }
  }
  // Before gfx10 nothing in the line tells how long the address is, and LLVM takes any length that it has an opcode
  // for.
  if (is_address && !example.opcode->has_slot("dim")) {
    for (const int count : counts_to_try(name)) {
      if (fit_count(assembler, example, example.line, index, count)) fitting.emplace(count, example.line);
    }
  }
  std::vector<std::string> widths;
  int list_limit = 0;
  for (const auto& [count, line] : fitting) {
    widths.push_back(std::to_string(32 * count));
    if (!is_address || !example.opcode->has_slot("dim")) continue;
    for (const int entries : {count, 5, 4}) {
      if (entries <= std::max(list_limit, 1) || entries > count) continue;
      const Line listed = line.with_operand(index, address_list(count, entries));
      if (assembler.encode_as(*example.opcode, listed)) list_limit = entries;
    }
  }
  std::string fields = " widths=" + joined(widths, ",");
  if (list_limit > 0) fields += " list=" + std::to_string(list_limit);
  if (list_limit > 0 && assembler.target().generation() >= isa::Generation::Gfx12) fields += " needs-list";
  return fields;
}

Line with_modifier(Line line, const std::string& modifier) {
  const ModifierSpelling* const added = find_spelling(modifier_name(modifier));
  std::erase_if(line.modifiers, [&](const std::string& other) {
    const ModifierSpelling* const spelling = find_spelling(modifier_name(other));
    return spelling == added || (!added->group.empty() && spelling->group == added->group);
  });
  const auto later = std::ranges::find_if(
      line.modifiers, [&](const std::string& other) { return find_spelling(modifier_name(other)) > added; });
  line.modifiers.insert(goes_last(line.mnemonic, *added) ? line.modifiers.end() : later, modifier);
  return line;
}

}  // namespace gfxasm::probe
