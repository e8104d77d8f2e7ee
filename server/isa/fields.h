// The bit fields of one instruction, with what each value means and the operands and modifiers that set it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isa/target.h"

namespace gfxasm::isa {

/// Bit 0 is the lowest bit of the instruction's first byte.
struct BitRun {
  int high = 0;
  int low = 0;

  int width() const { return high - low + 1; }
  bool operator==(const BitRun&) const = default;
};

struct OperandLink {
  /// Into `split_printed(canonical_text).operands`: 0 is the first operand, and modifiers are not counted.
  size_t index = 0;
  /// The whole field, or the operand's own bit of one that several share, such as `neg`.
  std::vector<BitRun> bits;
};

struct Field {
  /// In lower case: that of the modifier, or LLVM's for the operand. Only "reserved" can occur twice.
  std::string name;
  /// The most significant run first.
  std::vector<BitRun> bits;
  std::uint64_t value = 0;
  /// Plain text. Empty only if the value is 0 and that says nothing.
  std::string meaning;
  std::vector<OperandLink> operands;
  /// The modifiers that set it, whether or not the text has them.
  std::vector<std::string> modifiers;
  /// The hardware reads the value as two's complement.
  bool is_signed = false;

  int width() const;
  /// `value`, sign-extended if the field is signed.
  std::int64_t number() const;
};

/// The fields of the one instruction that `bytes` holds and that LLVM prints as `canonical_text`, lowest bits first.
/// They cover each bit exactly once; bytes of no known encoding give one field called "unknown" for each word.
std::vector<Field> decode_fields(const Target& target, std::string_view canonical_text,
                                 std::span<const std::uint8_t> bytes);

/// Null if there is none.
const Field* find_field(const std::vector<Field>& fields, std::string_view name);
const Field* field_of_modifier(const std::vector<Field>& fields, std::string_view modifier);

/// The bits that hold an operand, with its literal and its set sign bits. None if the opcode implies it, as with `vcc`.
std::vector<BitRun> bits_of_operand(const std::vector<Field>& fields, size_t operand_index);

}  // namespace gfxasm::isa
