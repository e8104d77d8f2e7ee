// The rules are those of the `validate` functions in LLVM 22's AMDGPUAsmParser.cpp.
#include "ide/typing/operand_rules.h"

#include <algorithm>

#include "base/strings.h"
#include "isa/form_traits.h"

namespace gfxasm::typing {
namespace {

struct Placed {
  const WrittenOperand* written;
  const isa::Operand* operand;
};

void add_placed(const Reading& reading, const TypedInstruction& typed, size_t skipped, std::vector<Placed>& placed) {
  for (size_t index = 0; index < std::min(typed.operands.size(), reading.operands.size()); ++index) {
    if (index != skipped) placed.push_back({&typed.operands[index], reading.operands[index]});
  }
}

/// Null if there is no other half, or it is not known.
const Reading* partner_of(const Reading& reading, const TypedInstruction& typed) {
  if (typed.other_half.empty()) return nullptr;
  const std::vector<Reading>& others = typed.other_half[0].readings;
  const auto found = std::ranges::find(others, isa::is_vopd3(*reading.form),
                                       [](const Reading& other) { return isa::is_vopd3(*other.form); });
  return found == others.end() ? nullptr : &*found;
}

bool is_literal(Placed each) {
  return each.operand->kind == isa::OperandKind::Literal ||
         (each.operand->kind == isa::OperandKind::Register && each.written->is_literal());
}

bool uses_constant_bus(Placed each) {
  const WrittenOperand& written = *each.written;
  if (each.operand->role == isa::OperandRole::Written || each.operand->kind == isa::OperandKind::Token) return false;
  if (written.shape == OperandShape::Special) return written.text != "null" && !written.text.ends_with("lds_direct");
  return is_literal(each) || (written.shape == OperandShape::Numbered && !written.is_vector());
}

bool is_same(const WrittenOperand& left, const WrittenOperand& right) {
  if (left.first && right.first)
    return left.file == right.file && left.first == right.first && left.count == right.count;
  return left.value ? left.value == right.value : !left.text.empty() && left.text == right.text;
}

size_t implicit_scalar_reads(const isa::Form& form) {
  return std::ranges::count_if(form.implicit_reads,
                               [](std::string_view name) { return name == "vcc" || name == "m0"; });
}

size_t constant_bus_limit(std::string_view mnemonic, const isa::Target& target) {
  const bool is_wide_shift = mnemonic == "v_lshlrev_b64" || mnemonic == "v_lshrrev_b64" || mnemonic == "v_ashrrev_i64";
  return target.generation() < isa::Generation::Gfx10 || is_wide_shift ? 1 : 2;
}

bool overfills_constant_bus(Placed candidate, const std::vector<Placed>& others, size_t room) {
  if (!uses_constant_bus(candidate)) return false;
  std::vector<const WrittenOperand*> distinct{candidate.written};
  for (const Placed each : others) {
    const auto is_repeated = [&](const WrittenOperand* known) { return is_same(*known, *each.written); };
    if (uses_constant_bus(each) && std::ranges::none_of(distinct, is_repeated)) distinct.push_back(each.written);
  }
  return distinct.size() > std::max<size_t>(room, 1);
}

bool clashes(Placed candidate, Placed other, std::string_view mnemonic) {
  const WrittenOperand& left = *candidate.written;
  const WrittenOperand& right = *other.written;
  if (is_literal(candidate) && is_literal(other)) return right.shape != OperandShape::Unknown && !is_same(left, right);
  if (!left.is_vector() || !right.is_vector()) return false;
  if (candidate.operand->shares_file && other.operand->shares_file) return left.file != right.file;
  const auto are = [&](std::string_view one, std::string_view another) {
    return std::minmax(candidate.operand->name, other.operand->name) == std::minmax(one, another);
  };
  return mnemonic.starts_with("v_mfma") && are("vdst", "src2") && left.count > 4 && left.overlaps(right) &&
         left.first != right.first;
}

/// Which of a VOPD half's three source ports reads the operand; -1 for none.
int port_of(const isa::Operand& operand, const isa::Form& form) {
  if (operand.name == "vdst") return operand.role == isa::OperandRole::Both ? 2 : -1;
  return static_cast<int>(&operand - form.operands.data()) - 1;
}

bool shares_bank(Placed candidate, const isa::Form& form, Placed other, const isa::Form& other_form,
                 const isa::Target& target) {
  const WrittenOperand& left = *candidate.written;
  const WrittenOperand& right = *other.written;
  if (!left.is_vector() || !right.is_vector() || !left.first || !right.first) return false;
  const auto share = [&](int banks) {
    for (std::int64_t one = 0; one < left.count.value_or(1); ++one) {
      for (std::int64_t another = 0; another < right.count.value_or(1); ++another) {
        if ((*left.first + one - *right.first - another) % banks == 0) return true;
      }
    }
    return false;
  };
  const bool are_results = candidate.operand->name == "vdst" && other.operand->name == "vdst";
  if (are_results && (isa::is_vopd3(form) ? left.overlaps(right) : share(2))) return true;
  const int port = port_of(*candidate.operand, form);
  if (port < 0 || port != port_of(*other.operand, other_form)) return false;
  if (target.generation() >= isa::Generation::Gfx125 && is_same(left, right)) return false;
  return share(port == 2 && !isa::is_vopd3(form) ? 2 : 4);
}

/// On gfx1250 two results of one parity leave only the longer encoding, which takes no literal.
bool is_ruled_out_by_results(const Reading& reading, const Reading& partner, const TypedInstruction& typed,
                             const isa::Target& target) {
  if (target.generation() < isa::Generation::Gfx125 || isa::is_vopd3(*reading.form) || typed.operands.empty())
    return false;
  return shares_bank({typed.operands.data(), reading.operands[0]}, *reading.form,
                     {typed.other_half[0].operands.data(), partner.operands[0]}, *partner.form, target);
}

/// The width that the modifier's value gives to the operand that it resizes; 0 if that is not known.
int bits_for_value(const isa::Modifier& modifier, std::string_view value) {
  const std::optional<std::int64_t> number = parse_integer(value);
  for (const isa::ModifierValue& each : modifier.values) {
    const bool is_short_for_it = each.text.starts_with("SQ_RSRC_IMG_") && each.text.substr(12) == value;
    if (each.text == value || is_short_for_it || (number && parse_integer(each.text) == number))
      return each.operand_bits;
  }
  return 0;
}

/// Until a modifier is written, any width may be meant.
bool has_width_of_modifiers(Placed candidate, const isa::Form& form, const TypedInstruction& typed) {
  const isa::Operand& operand = *candidate.operand;
  if (operand.widths_bits.empty() || !candidate.written->count || typed.modifiers.empty()) return true;
  int bits = operand.bits;
  for (const WrittenModifier& written : typed.modifiers) {
    const isa::Modifier* const modifier = form.find_modifier(written.name);
    if (modifier == nullptr || modifier->resizes != operand.name) continue;
    bits = bits_for_value(*modifier, written.value);
    if (bits == 0) return true;
  }
  return *candidate.written->count * 32 == bits;
}

/// True if both results of a packed instruction read the low half of that source.
bool selects_low_half(size_t source, const TypedInstruction& typed) {
  const auto has_zero = [&](const WrittenModifier& list) {
    const std::vector<std::string_view> entries = split(list.value, "[], \t");
    return source >= entries.size() || parse_integer(entries[source]) == 0;
  };
  const WrittenModifier* const low = typed.find_modifier("op_sel");
  const WrittenModifier* const high = typed.find_modifier("op_sel_hi");
  return high != nullptr && has_zero(*high) && (low == nullptr || has_zero(*low));
}

bool fits_with_modifiers(Placed candidate, size_t index, const TypedInstruction& typed, const isa::Target& target) {
  if (!isa::takes_sgpr_as_low_half(*candidate.operand) || !selects_low_half(index - 1, typed))
    return fits(*candidate.written, *candidate.operand, target);
  isa::Operand with_scalars = *candidate.operand;
  with_scalars.takes_sgpr = true;
  with_scalars.special_registers = {"vcc", "exec"};
  return fits(*candidate.written, with_scalars, target);
}

}  // namespace

bool can_stand_at(const WrittenOperand& candidate, size_t index, const Reading& reading, const TypedInstruction& typed,
                  const isa::Target& target) {
  const Placed placed{&candidate, reading.operands[index]};
  const isa::Form& form = *reading.form;
  if (!fits_with_modifiers(placed, index, typed, target) || !has_width_of_modifiers(placed, form, typed)) return false;
  if (placed.operand->needs_list && candidate.count > 1) return false;

  std::vector<Placed> others;
  add_placed(reading, typed, index, others);
  size_t implicit_reads = implicit_scalar_reads(form);
  if (const Reading* const partner = partner_of(reading, typed)) {
    if (is_ruled_out_by_results(reading, *partner, typed, target)) return false;
    const size_t own_count = others.size();
    add_placed(*partner, typed.other_half[0], no_index, others);
    implicit_reads = std::max(implicit_reads, implicit_scalar_reads(*partner->form));
    for (const Placed other : std::span(others).subspan(own_count)) {
      if (shares_bank(placed, form, other, *partner->form, target)) return false;
    }
  }
  const std::string_view mnemonic = typed.mnemonic.instruction->mnemonic;
  if (std::ranges::any_of(others, [&](Placed other) { return clashes(placed, other, mnemonic); })) return false;
  // A lane select has a path of its own.
  if (form.kind == isa::FormKind::Plain || mnemonic == "v_writelane_b32") return true;
  const size_t limit = constant_bus_limit(mnemonic, target);
  return !overfills_constant_bus(placed, others, limit - std::min(limit, implicit_reads));
}

}  // namespace gfxasm::typing
