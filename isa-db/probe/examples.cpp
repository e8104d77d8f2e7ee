#include "probe/examples.h"

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "probe/modifier_spellings.h"

namespace gfxasm::probe {
namespace {

using Values = std::vector<SlotValue>;

char file_of(std::string_view class_name) {
  if (class_name.starts_with('S')) return 's';
  return class_name.starts_with("AG") || class_name.starts_with("AR") ? 'a' : 'v';
}

std::int64_t sample_integer(const Opcode& opcode, const Slot& slot) {
  // Identity permutations, whole registers and every lane, which print in the shortest way.
  static const std::map<std::string_view, std::int64_t> samples{
      {"dpp_ctrl", 0xe4}, {"dpp8", 0xfac688}, {"row_mask", 15}, {"bank_mask", 15}, {"dst_sel", 6}, {"dst_unused", 2},
      {"src0_sel", 6},    {"src1_sel", 6},    {"en", 15},       {"dmask", 1},      {"simm16", 1},
  };
  if (slot.is_literal) return slot.type == "f16" ? 0x4248 : 0x40490fdb;
  if (slot.name == "cpol") return opcode.has(Trait::ReturningAtomic) ? 1 : 0;
  if (slot.name == "fi") return opcode.has_slot("dpp8") ? 0xe9 : 0;
  const auto found = samples.find(slot.name);
  return found == samples.end() ? 0 : found->second;
}

/// The halves of a pair must use different banks. Two even destinations make LLVM choose VOPD3.
int vopd_index(const Opcode& opcode, std::string_view name) {
  const int first = name.starts_with("vdst") ? 0 : 4 + 4 * (name[name.size() - 2] - '0');
  if (name.ends_with('X')) return first;
  return first + (name == "vdstY" && !opcode.has(Trait::Vopd3) ? 1 : 2);
}

/// Each register operand gets registers of its own, so that its text tells its slot.
Values sample_values(const Assembler& assembler, const Opcode& opcode) {
  std::map<char, int> next_free;
  Values values;
  for (size_t index = 0; index < opcode.slots.size(); ++index) {
    const Slot& slot = opcode.slots[index];
    if (!slot.is_register) {
      values.emplace_back(sample_integer(opcode, slot));
    } else if (slot.tied_to >= 0) {
      values.push_back(SlotValue(values.at(slot.tied_to)));
    } else {
      Register sample{file_of(assembler.class_name(opcode, index)), 0, assembler.class_bits(opcode, index)};
      const int alignment = std::min(sample.count() == 3 ? 4 : sample.count(), sample.file == 's' ? 4 : 2);
      sample.index = (next_free[sample.file] + alignment - 1) / alignment * alignment;
      if (opcode.is_vopd() && sample.file == 'v') sample.index = vopd_index(opcode, slot.name);
      next_free[sample.file] = sample.index + sample.count();
      values.emplace_back(sample);
    }
  }
  return values;
}

/// The sample first, then what some opcodes need instead.
std::vector<Values> variations(const Opcode& opcode, const Values& sample) {
  std::vector<Values> all{sample};
  const auto vary = [&](std::string_view name, std::initializer_list<std::int64_t> choices) {
    const int slot = opcode.slot_named(name);
    const size_t count = slot < 0 ? 0 : all.size();
    for (const std::int64_t choice : choices) {
      for (size_t index = 0; index < count; ++index) all.emplace_back(Values(all[index]))[slot] = choice;
    }
  };
  vary("dpp_ctrl", {0x151});  // 64-bit operands take only a broadcast.
  vary("dmask", {3, 15});
  vary("dim", {1, 6});
  if (opcode.name.ends_with("_ci")) vary("offset", {0x1000});  // Too large for the form without a literal.
  if (opcode.is_image() && opcode.mnemonic.starts_with("image_atomic")) vary("cpol", {1});
  if (opcode.mnemonic == "v_writelane_b32") all.emplace_back(sample)[2] = std::int64_t{0};  // The constant bus.
  if (opcode.mnemonic.starts_with("s_waitcnt_") && opcode.slots[0].is_register)
    all.emplace_back(sample)[0] = Register{'n'};
  return all;
}

/// `half` picks the part before or after the `::` of a pair.
Line line_of(const Assembler& assembler, const Opcode& opcode, const Values& values, int half) {
  const std::string text = assembler.print(opcode, values);
  const size_t joint = text.find(" :: ");
  if (joint == std::string::npos) return parse_line(text);
  Line line = parse_line(half == 0 ? text.substr(0, joint) : text.substr(joint + 4));
  (half == 0 ? line.after : line.before) = half == 0 ? text.substr(joint) : text.substr(0, joint + 4);
  return line;
}

/// The printer shows lists such as `op_sel_hi:[0,0]` where zero is not the default, and the parser may refuse them.
void drop_bit_lists(Line& line) {
  std::erase_if(line.modifiers, [](const std::string& modifier) {
    return modifier.starts_with("op_sel") || modifier.starts_with("neg_");
  });
}

void drop_optional_modifiers(Assembler& assembler, Example& example) {
  for (size_t index = example.line.modifiers.size(); index-- > 0;) {
    // An image instruction without a `dmask` assembles, but moves no data.
    if (modifier_name(example.line.modifiers[index]) == "dmask") continue;
    Line shorter = example.line;
    shorter.modifiers.erase(shorter.modifiers.begin() + index);
    if (std::optional<std::string> bytes = assembler.encode_as(*example.opcode, shorter)) {
      example.line = std::move(shorter);
      example.bytes = std::move(*bytes);
    }
  }
}

std::vector<size_t> register_slots(const Example& example, std::string_view operand) {
  const bool is_list = operand.starts_with('[');
  std::vector<size_t> slots;
  if (operand == "null") return slots;
  for (const std::string_view entry : split(is_list ? operand.substr(1, operand.size() - 2) : operand, ", ")) {
    const auto found = std::ranges::find_if(example.values, [&](const SlotValue& value) {
      return std::holds_alternative<Register>(value) && std::get<Register>(value).text() == entry;
    });
    if (found != example.values.end()) slots.push_back(found - example.values.begin());
  }
  return slots;
}

/// An integer's operand is the one whose text changes with it.
void map_operands(const Assembler& assembler, Example& example, int half) {
  const std::vector<std::string>& operands = example.line.operands;
  for (const std::string& operand : operands) example.operand_slots.push_back(register_slots(example, operand));
  for (size_t slot = 0; slot < example.values.size(); ++slot) {
    if (std::ranges::none_of(example.operand_slots, &std::vector<size_t>::empty)) return;
    const std::string_view name = example.opcode->slots[slot].name;
    if (!std::holds_alternative<std::int64_t>(example.values[slot]) || name.ends_with("_modifiers")) continue;
    // The printer crashes on an SDWA selector that has no name.
    if (name.ends_with("_sel") || name == "dst_unused") continue;
    Values changed = example.values;
    changed[slot] = std::get<std::int64_t>(changed[slot]) ^ 1;
    const Line line = line_of(assembler, *example.opcode, changed, half);
    for (size_t index = 0; index < operands.size(); ++index) {
      const bool differs = index >= line.operands.size() || line.operands[index] != operands[index];
      if (differs && example.operand_slots[index].empty()) example.operand_slots[index] = {slot};
    }
  }
}

std::optional<Example> find_example(Assembler& assembler, const Opcode& opcode, int half) {
  for (const Values& values : variations(opcode, sample_values(assembler, opcode))) {
    Example example{.opcode = &opcode, .line = line_of(assembler, opcode, values, half), .values = values};
    drop_bit_lists(example.line);
    const std::optional<Encoded> encoded = assembler.encode(example.line.text());
    if (!encoded) continue;
    if (encoded->opcode->family != opcode.family) {
      if (opcode.is_image() || opcode.name.ends_with("_ci")) continue;
      return std::nullopt;
    }
    example.bytes = encoded->bytes;
    drop_optional_modifiers(assembler, example);
    map_operands(assembler, example, half);
    return example;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Example> find_examples(Assembler& assembler, const Opcode& opcode) {
  std::vector<Example> examples;
  for (size_t slot = 0; slot < opcode.slots.size(); ++slot) {
    if (opcode.slots[slot].is_register && assembler.class_name(opcode, slot).empty()) return examples;
  }
  for (const int half : {0, 1}) {
    const bool is_wanted = half == 0 ? !opcode.is_vopd() || contains(opcode.name, "_X_MOV_B32")
                                     : opcode.name.starts_with("V_DUAL_MOV_B32");
    if (!is_wanted) continue;
    if (std::optional<Example> example = find_example(assembler, opcode, half)) examples.push_back(std::move(*example));
  }
  return examples;
}

}  // namespace gfxasm::probe
