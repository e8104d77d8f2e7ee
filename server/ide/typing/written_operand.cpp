#include "ide/typing/written_operand.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/register_files.h"
#include "isa/register_names.h"

namespace gfxasm::typing {
namespace {

/// A number plus terms of unknown value, which cancel in `v[\base:\base+3]`. It wraps around as the assembler's does.
class Sum {
 public:
  explicit Sum(const UserNames& names) : names_(names) {}

  Sum& add(std::string_view text, int sign) {
    int depth = 0;
    int term_sign = sign;
    size_t begin = 0;
    for (size_t at = 0; at < text.size(); ++at) {
      depth += (text[at] == '(' ? 1 : 0) - (text[at] == ')' ? 1 : 0);
      if (depth != 0 || (text[at] != '+' && text[at] != '-')) continue;
      const std::string_view term = trimmed(text.substr(begin, at - begin));
      if (!term.empty()) add_term(term, std::exchange(term_sign, sign));
      if (text[at] == '-') term_sign = -term_sign;
      begin = at + 1;
    }
    add_term(trimmed(text.substr(begin)), term_sign);
    return *this;
  }

  std::optional<std::int64_t> value() const {
    const bool is_known = std::ranges::all_of(unknown_, [](const auto& term) { return term.second == 0; });
    return is_known ? std::optional(static_cast<std::int64_t>(number_)) : std::nullopt;
  }

 private:
  void add_term(std::string_view term, int sign) {
    std::optional<std::int64_t> value = parse_integer(term);
    if (!value) value = names_.value_of(term);
    if (value) {
      number_ += static_cast<std::uint64_t>(*value) * static_cast<std::uint64_t>(sign);
    } else {
      unknown_[term] += sign;
    }
  }

  const UserNames& names_;
  std::uint64_t number_ = 0;
  std::map<std::string_view, int> unknown_;
};

bool unwrap(std::string_view& text, std::string_view opening, std::string_view closing) {
  if (text.size() <= opening.size() + closing.size() || !text.starts_with(opening) || !text.ends_with(closing))
    return false;
  text = trimmed(text.substr(opening.size(), text.size() - opening.size() - closing.size()));
  return true;
}

/// Keeps absurd numbers out of later arithmetic, without bringing them into any register file.
std::optional<std::int64_t> bounded(std::optional<std::int64_t> number) {
  return number ? std::optional(std::clamp<std::int64_t>(*number, -4096, 4096)) : std::nullopt;
}

bool read_numbered(WrittenOperand& written, const UserNames& names) {
  std::string_view text = written.text;
  const bool is_half = unwrap(text, "", ".l") || unwrap(text, "", ".h");
  const size_t prefix_size = std::min(text.find_first_of("[0123456789"), text.size());
  const RegisterFile file = file_with_prefix(text.substr(0, prefix_size));
  text.remove_prefix(prefix_size);
  if (file == RegisterFile::None || text.empty()) return false;
  if (!std::ranges::all_of(text, is_digit) && !unwrap(text, "[", "]")) return false;
  const size_t colon = text.find(':');
  const std::string_view first = text.substr(0, colon);
  written.shape = OperandShape::Numbered;
  written.file = file;
  written.is_half = is_half;
  written.first = bounded(value_of_sum(first, names));
  written.count = colon == std::string_view::npos
                      ? 1
                      : bounded(Sum(names).add(text.substr(colon + 1), 1).add(first, -1).add("1", 1).value());
  return true;
}

bool has(const auto& list, const auto& element) {
  return std::ranges::find(list, element) != list.end();
}

bool fits_numbered(const WrittenOperand& written, const isa::Operand& operand, const isa::Target& target) {
  const bool is_vector = written.is_vector();
  if (!(written.file == RegisterFile::Vgpr ? operand.takes_vgpr : is_vector ? operand.takes_agpr : operand.takes_sgpr))
    return false;
  if (written.is_half != (operand.bits == 16 && is_vector)) return false;
  if (written.count && *written.count != operand.register_count() && !has(operand.widths_bits, *written.count * 32))
    return false;
  if (!written.first) return true;
  const std::int64_t count = written.count.value_or(1);
  const std::int64_t last = *written.first + count - 1;
  return *written.first >= 0 && last < size_of_file(target, written.file) &&
         *written.first % (is_vector ? operand.vector_alignment : operand.scalar_alignment) == 0 &&
         (written.file != RegisterFile::Vgpr || *written.first <= operand.last_vgpr);
}

/// The register of `Operand::special_registers` that fits wherever this one does.
std::string_view representative_of(const isa::SpecialRegister& special) {
  if (special.name == "m0" || special.name == "null") return special.name;
  if (special.name.ends_with("lds_direct")) return "lds_direct";
  if (!special.is_writable) return "scc";
  return special.name.starts_with("exec") ? "exec" : "vcc";
}

bool fits_special(std::string_view name, const isa::Operand& operand, const isa::Target& target) {
  const isa::SpecialRegister& special = *isa::find_special_register(target, name);
  if (name.starts_with("xnack_mask") && target.xnack == isa::FeatureSetting::Off) return false;
  // The apertures are encoded among the inline constants, and a scalar address cannot start at the last register.
  const bool is_aperture =
      !special.is_writable && (contains(name, "_base") || contains(name, "_limit") || contains(name, "pops"));
  if ((is_aperture && !operand.takes_inline) || (name == "exec_hi" && operand.name == "saddr")) return false;
  // `vcc` alone may fit because the instruction reads it anyway.
  if (operand.is_bus_limited && representative_of(special) == "vcc" && !name.starts_with("vcc")) return false;
  return has(operand.special_registers, representative_of(special)) &&
         (name == "null" || has(special.widths_bits, operand.register_count() * 32));
}

bool fits_literal(const WrittenOperand& written, const isa::Operand& operand) {
  if (!written.value || operand.takes_literal64) return true;
  const bool is_narrow = operand.type == isa::ValueType::I16 || operand.type == isa::ValueType::F16 ||
                         operand.type == isa::ValueType::Bf16;
  const std::int64_t limit = std::int64_t{1} << (is_narrow ? 16 : 32);
  return *written.value >= -limit / 2 && *written.value < limit;
}

bool fits_constant(const WrittenOperand& written, const isa::Operand& operand) {
  if (!written.is_literal()) return operand.takes_inline || operand.takes_literal;
  return operand.takes_literal && fits_literal(written, operand);
}

bool fits_register_operand(const WrittenOperand& written, const isa::Operand& operand, const isa::Target& target) {
  if (written.shape == OperandShape::Constant) return fits_constant(written, operand);
  if ((written.has_neg && !operand.takes_neg) || (written.has_abs && !operand.takes_abs) ||
      (written.has_sext && !operand.takes_sext)) {
    return false;
  }
  switch (written.shape) {
    case OperandShape::Numbered: return fits_numbered(written, operand, target);
    case OperandShape::Special: return fits_special(written.text, operand, target);
    case OperandShape::Off: return operand.token == "off";
    default: return true;
  }
}

}  // namespace

bool WrittenOperand::is_literal() const {
  if (shape != OperandShape::Constant) return false;
  if (value) return (*value < -16 || *value > 64) && *value != 0xffffffff;
  const bool is_float = is_digit(text[0]) && text.find_first_not_of("0123456789.") == std::string_view::npos;
  if (!is_float) return false;
  const std::string_view digits = text.substr(0, text.find_last_not_of('0') + 1);
  return !has(std::to_array<std::string_view>({"0.", "0.5", "1.", "2.", "4.", "0.15915494"}), digits);
}

bool WrittenOperand::overlaps(const WrittenOperand& other) const {
  return file == other.file && first && count && other.first && other.count && *first < *other.first + *other.count &&
         *other.first < *first + *count;
}

std::optional<std::int64_t> value_of_sum(std::string_view text, const UserNames& names) {
  return Sum(names).add(text, 1).value();
}

WrittenOperand read_operand(std::string_view text, const isa::Target& target, const UserNames& names) {
  WrittenOperand written{.text = text};
  written.has_sext = unwrap(written.text, "sext(", ")");
  written.has_neg = unwrap(written.text, "-", "") || unwrap(written.text, "neg(", ")");
  written.has_abs = unwrap(written.text, "|", "|") || unwrap(written.text, "abs(", ")");
  if (written.text.empty() || read_numbered(written, names)) return written;
  if (written.text.starts_with('[')) {
    written.shape = OperandShape::List;
  } else if (written.text == "off") {
    written.shape = OperandShape::Off;
  } else if (isa::find_special_register(target, written.text) != nullptr) {
    written.shape = OperandShape::Special;
  } else if (written.text.find_first_of("\\[") == std::string_view::npos) {
    written.shape = OperandShape::Constant;
    written.value = value_of_sum(text, names);
  }
  return written;
}

bool fits(const WrittenOperand& written, const isa::Operand& operand, const isa::Target& target) {
  if (written.shape == OperandShape::Unknown) return true;
  switch (operand.kind) {
    case isa::OperandKind::Register: return fits_register_operand(written, operand, target);
    case isa::OperandKind::Token: return written.text == operand.token;
    case isa::OperandKind::Literal: return written.shape == OperandShape::Constant && fits_literal(written, operand);
    case isa::OperandKind::ExportTarget: return written.shape != OperandShape::Numbered;
    default:
      return written.shape == OperandShape::Constant &&
             (!written.value || !operand.range || operand.range->contains(*written.value));
  }
}

}  // namespace gfxasm::typing
