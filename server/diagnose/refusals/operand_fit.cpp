#include "diagnose/refusals/operand_fit.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "isa/constants.h"
#include "isa/form_traits.h"
#include "isa/register_names.h"

namespace gfxasm::refusals {
namespace {

using isa::OperandKind;
using isa::ValueType;

bool has_inline_bits(std::int64_t value) {
  static const std::vector<std::uint64_t> patterns = [] {
    std::vector<std::uint64_t> all;
    for (const isa::ConstantType type : {isa::ConstantType{16, isa::NumberFormat::Float},
                                         {16, isa::NumberFormat::BrainFloat},
                                         {32, isa::NumberFormat::Float},
                                         {64, isa::NumberFormat::Float}}) {
      for (std::uint64_t code = 0; code < 256; ++code) {
        if (const auto constant = isa::inline_constant(code, type)) all.push_back(constant->pattern);
      }
    }
    return all;
  }();
  return (value >= -16 && value <= 64) || std::ranges::count(patterns, static_cast<std::uint64_t>(value)) > 0;
}

bool is_inline_real(double value) {
  const double size = std::abs(value);
  return size == 0 || size == 0.5 || size == 1 || size == 2 || size == 4 || std::abs(value - 0.15915494) < 1e-4;
}

bool holds_real(const isa::Operand& operand, double value) {
  const double size = std::abs(value);
  switch (operand.type) {
    case ValueType::Unknown:
    case ValueType::F64: return true;
    case ValueType::I64: return is_inline_real(value);
    case ValueType::I16:
    case ValueType::F16:
    case ValueType::PackedF16: return size == 0 || (size >= 0x1p-14 && size <= 65504);
    default: return size == 0 || (size >= 0x1p-126 && size <= 0x1.fffffep127);
  }
}

bool takes_file(const isa::Operand& operand, RegisterFile file) {
  if (file == RegisterFile::Vgpr) return operand.takes_vgpr;
  if (file == RegisterFile::Agpr) return operand.takes_agpr;
  return operand.takes_sgpr || operand.is_bus_limited || isa::takes_sgpr_as_low_half(operand);
}

std::optional<Flaw> flaw_of_register(const Line& line, const Clause& clause, const isa::Form& form,
                                     const isa::Operand& operand, const Part& part) {
  if (!takes_file(operand, part.file)) return Flaw::Kind;
  if (part.count < 1) return Flaw::Reversed;
  if (std::ranges::count(register_counts_for(line, clause, form, operand), part.count) == 0)
    return operand.is_lane_mask && part.count <= 2 ? Flaw::Mask : Flaw::Width;
  if ((part.half != RegisterHalf::Whole) != (operand.bits == 16 && part.file == RegisterFile::Vgpr)) return Flaw::Half;
  const int last = last_register(line.target, operand, part.file);
  // Where VGPRs have banks, a tuple may run on into the next one.
  const bool may_run_on =
      part.file == RegisterFile::Vgpr && last == 255 && line.target.generation() == isa::Generation::Gfx125;
  if (part.first < 0 || part.first + (may_run_on ? 0 : part.count - 1) > last) return Flaw::PastLast;
  if (part.first % alignment_for(operand, part.file, part.count) != 0) return Flaw::Alignment;
  return std::nullopt;
}

std::optional<Flaw> flaw_of_special(const Line& line, const isa::Operand& operand, const Part& part) {
  const isa::SpecialRegister& special = *isa::find_special_register(line.target, part.name);
  std::string_view family = special.printed_name;
  if (family.starts_with("src_")) family.remove_prefix(4);
  if (family.ends_with("_lo") || family.ends_with("_hi")) family.remove_suffix(3);
  constexpr auto probed = std::to_array<std::string_view>({"vcc", "exec", "m0", "null", "scc", "lds_direct"});
  const bool is_listed = std::ranges::count(operand.special_registers, family) > 0;
  const bool has_width = std::ranges::count(special.widths_bits, std::max(operand.bits, 32)) > 0;
  if (is_listed && (has_width || family == "null")) return std::nullopt;
  if (!takes_file(operand, RegisterFile::Sgpr)) return Flaw::Kind;
  if (!has_width) return operand.is_lane_mask ? Flaw::Mask : Flaw::Width;
  const bool is_refused = std::ranges::count(probed, family) > 0
                              ? !operand.is_bus_limited
                              : !special.is_writable && operand.role != isa::OperandRole::Read;
  return is_refused ? std::optional(Flaw::Kind) : std::nullopt;
}

std::optional<Flaw> flaw_of_number(const Line& line, const isa::Operand& operand, const Part& part) {
  if (part.real && line.is_pointed_at(part) && !holds_real(operand, *part.real)) return Flaw::Range;
  const std::optional<isa::ValueRange> range = range_of(operand);
  if (!part.integer || !range || range->contains(*part.integer)) return std::nullopt;
  return !range->is_cut || line.is_pointed_at(part) ? std::optional(Flaw::Range) : std::nullopt;
}

std::optional<Flaw> flaw_in_register_slot(const Line& line, const Clause& clause, const isa::Form& form,
                                          const isa::Operand& operand, const Part& part) {
  switch (part.kind) {
    case PartKind::Register: return flaw_of_register(line, clause, form, operand, part);
    case PartKind::Special: return flaw_of_special(line, operand, part);
    case PartKind::Off: return operand.token == "off" ? std::nullopt : std::optional(Flaw::Kind);
    case PartKind::Number:
    case PartKind::Name:
      if (!operand.takes_inline && !operand.takes_literal) return Flaw::Kind;
      if (!needs_literal(part)) return std::nullopt;
      if (const std::optional<Flaw> flaw = flaw_of_number(line, operand, part)) return flaw;
      return operand.takes_literal ? std::nullopt : std::optional(Flaw::Literal);
    default: return std::nullopt;
  }
}

std::optional<Flaw> flaw_in_token_slot(const isa::Operand& operand, const Part& part) {
  if (part.name == operand.token || part.kind == PartKind::Other) return std::nullopt;
  return operand.is_lane_mask && (part.name == "vcc" || part.name == "vcc_lo") ? Flaw::Mask : Flaw::Kind;
}

bool is_absent(const isa::Target& target, const Part& part) {
  if (part.kind == PartKind::Special) return isa::find_special_register(target, part.name) == nullptr;
  return part.file == RegisterFile::Agpr && isa::register_counts(target).agprs == 0;
}

}  // namespace

std::optional<Flaw> flaw_of(const Line& line, const Clause& clause, const isa::Form& form, const isa::Operand& operand,
                            const Part& part) {
  if (is_absent(line.target, part)) return Flaw::AbsentRegister;
  std::optional<Flaw> flaw;
  if (operand.kind == OperandKind::Register) {
    flaw = flaw_in_register_slot(line, clause, form, operand, part);
  } else if (operand.kind == OperandKind::Token) {
    flaw = flaw_in_token_slot(operand, part);
  } else if (part.kind == PartKind::Register || part.kind == PartKind::Special || part.kind == PartKind::Off) {
    flaw = Flaw::Kind;
  } else {
    flaw = flaw_of_number(line, operand, part);
  }
  const bool has_forbidden_modifier = (part.has_neg && !operand.takes_neg) || (part.has_abs && !operand.takes_abs) ||
                                      (part.has_sext && !operand.takes_sext);
  return !flaw && has_forbidden_modifier && part.kind != PartKind::Other ? Flaw::SourceModifier : flaw;
}

const isa::Modifier* sole_resizer(const isa::Form& form, const isa::Operand& operand) {
  if (std::ranges::count(form.modifiers, operand.name, &isa::Modifier::resizes) != 1) return nullptr;
  const isa::Modifier& resizer = *std::ranges::find(form.modifiers, operand.name, &isa::Modifier::resizes);
  return resizer.default_value.empty() ? nullptr : &resizer;
}

std::vector<int> register_counts_for(const Line& line, const Clause& clause, const isa::Form& form,
                                     const isa::Operand& operand) {
  if (operand.widths_bits.empty()) return {operand.register_count()};
  if (const isa::Modifier* const resizer = sole_resizer(form, operand)) {
    const Part* const written = clause.find_modifier(resizer->name);
    const std::string_view text =
        written != nullptr && written->value ? written->value->in(line.text) : resizer->default_value;
    for (size_t index = 0; index < resizer->values.size(); ++index) {
      const isa::ModifierValue& value = resizer->values[index];
      if (value.text == text || (written != nullptr && written->integer == static_cast<std::int64_t>(index)))
        return {value.operand_bits / 32};
    }
  }
  std::vector<int> counts;
  counts.reserve(operand.widths_bits.size());
  for (const int bits : operand.widths_bits) counts.push_back(bits / 32);
  return counts;
}

std::int64_t registers_in(const Line& line, const Part& part) {
  if (part.kind != PartKind::Special) return part.count;
  const isa::SpecialRegister* const special = isa::find_special_register(line.target, part.name);
  return special == nullptr ? 1 : special->widths_bits.back() / 32;
}

int alignment_for(const isa::Operand& operand, RegisterFile file, std::int64_t count) {
  if (file == RegisterFile::Vgpr || file == RegisterFile::Agpr) return operand.vector_alignment;
  return count <= 2 ? std::max<int>(count, 1) : 4;
}

int last_register(const isa::Target& target, const isa::Operand& operand, RegisterFile file) {
  if (file == RegisterFile::Vgpr) return operand.last_vgpr;
  const isa::RegisterCounts counts = isa::register_counts(target);
  return (file == RegisterFile::Agpr ? counts.agprs : file == RegisterFile::Sgpr ? counts.sgprs : counts.ttmps) - 1;
}

std::optional<isa::ValueRange> range_of(const isa::Operand& operand) {
  if (operand.range) return operand.range;
  if (operand.takes_literal64 || operand.type == ValueType::Unknown) return std::nullopt;
  const bool is_short =
      operand.type == ValueType::I16 || operand.type == ValueType::F16 || operand.type == ValueType::Bf16;
  // A wider number may still be an inline constant, so it is at fault only if LLVM says so.
  return is_short ? isa::ValueRange{INT16_MIN, UINT16_MAX, true} : isa::ValueRange{INT32_MIN, UINT32_MAX, true};
}

bool needs_literal(const Part& part) {
  if (part.integer) return !has_inline_bits(*part.integer);
  return part.real ? !is_inline_real(*part.real) : part.kind == PartKind::Name;
}

}  // namespace gfxasm::refusals
