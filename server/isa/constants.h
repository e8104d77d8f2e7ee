// Inline constants and literals, and the ways to read their bits.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gfxasm::isa {

enum class NumberFormat : std::uint8_t { Integer, Float, BrainFloat };

/// What an instruction takes an operand to be.
struct ConstantType {
  int bits = 32;
  NumberFormat format = NumberFormat::Integer;
  /// Two values of 16 bits share the operand.
  bool is_packed = false;
  /// Known only for integers of 16 bits or more.
  bool is_signed = false;
};

/// The type of the operand `name` ("vdst", "src1") of `mnemonic`, as far as the mnemonic tells it. Otherwise, and for
/// elements of less than 16 bits, a 32-bit integer.
ConstantType operand_type(std::string_view mnemonic, std::string_view name);

struct Constant {
  /// The bytes that it adds to the instruction: 0 for an inline constant, 4 or 8 for a literal.
  int literal_bytes = 0;
  ConstantType type;
  /// What the instruction sees.
  std::uint64_t pattern = 0;

  bool is_inline() const { return literal_bytes == 0; }
  /// "0x3f800000".
  std::string hex() const;
  /// "64"; with the top bit set, "-1 (4294967295 unsigned)".
  std::string decimal() const;
  /// "1.0 as f32": the shortest text that gives the same bits, in the float format of the operand's size.
  std::string floating() const;
};

/// The inline constant that the source code `code` stands for, as in "-4" or "0.5". Nothing for any other code.
std::optional<std::string> inline_constant_text(std::uint64_t code);
std::optional<Constant> inline_constant(std::uint64_t code, ConstantType type);

/// A literal of `literal_bytes` as an operand of `type` sees it: a 64-bit float takes 4 bytes as its high half,
/// and a 64-bit integer as its low half, with copies of the sign above only if it is signed.
Constant literal_constant(std::uint64_t literal, int literal_bytes, ConstantType type);

}  // namespace gfxasm::isa
