// What an operand's text shows of it, and whether that fits an operand of the ISA database.
#pragma once

#include <optional>
#include <string_view>

#include "ide/typing/user_names.h"
#include "isa/operands.h"
#include "isa/target.h"

namespace gfxasm::typing {

enum class OperandShape : std::uint8_t {
  /// Nothing yet, or a macro's parameter. It fits anywhere.
  Unknown,
  /// `v1`, `s[4:7]`.
  Numbered,
  /// `vcc`, `m0`.
  Special,
  /// `[v0, v4]`.
  List,
  Off,
  /// A number, a name or an expression.
  Constant,
};

struct WrittenOperand {
  OperandShape shape = OperandShape::Unknown;
  /// Without `-`, `|` and their spellings as calls.
  std::string_view text;
  RegisterFile file = RegisterFile::None;
  /// Each of these three is empty if it depends on something unknown.
  std::optional<std::int64_t> first;
  std::optional<std::int64_t> count;
  std::optional<std::int64_t> value;
  bool is_half = false;
  bool has_neg = false;
  bool has_abs = false;
  bool has_sext = false;

  bool is_vector() const { return file == RegisterFile::Vgpr || file == RegisterFile::Agpr; }
  /// True only for a constant that is known to be no inline one.
  bool is_literal() const;
  /// True only if both are known.
  bool overlaps(const WrittenOperand& other) const;
};

/// Works out sums of numbers and symbols. Nothing for any other expression.
std::optional<std::int64_t> value_of_sum(std::string_view text, const UserNames& names);

WrittenOperand read_operand(std::string_view text, const isa::Target& target, const UserNames& names);

/// Judges the operand alone, and takes what is unknown to fit.
bool fits(const WrittenOperand& written, const isa::Operand& operand, const isa::Target& target);

}  // namespace gfxasm::typing
