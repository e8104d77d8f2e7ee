#include "isa/constants.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "base/format.h"
#include "base/strings.h"
#include "isa/encoding.h"
#include "isa/encoding_data.h"

namespace gfxasm::isa {
namespace {

struct InlineFloat {
  std::string_view text;
  std::uint16_t f16;
  std::uint32_t f32;
  std::uint64_t f64;
};

constexpr std::uint64_t first_float_code = 240;
constexpr std::array<InlineFloat, 9> inline_floats{{
    {"0.5", 0x3800, 0x3f000000, 0x3fe0000000000000},
    {"-0.5", 0xb800, 0xbf000000, 0xbfe0000000000000},
    {"1.0", 0x3c00, 0x3f800000, 0x3ff0000000000000},
    {"-1.0", 0xbc00, 0xbf800000, 0xbff0000000000000},
    {"2.0", 0x4000, 0x40000000, 0x4000000000000000},
    {"-2.0", 0xc000, 0xc0000000, 0xc000000000000000},
    {"4.0", 0x4400, 0x40800000, 0x4010000000000000},
    {"-4.0", 0xc400, 0xc0800000, 0xc010000000000000},
    {"1/(2*pi)", 0x3118, 0x3e22f983, 0x3fc45f306dc9c882},
}};

std::optional<std::int64_t> inline_integer(std::uint64_t code) {
  if (code < 128 || code > 208) return std::nullopt;
  return code <= 192 ? static_cast<std::int64_t>(code) - 128 : 192 - static_cast<std::int64_t>(code);
}

const InlineFloat* inline_float(std::uint64_t code) {
  return code - first_float_code < inline_floats.size() ? &inline_floats[code - first_float_code] : nullptr;
}

std::uint64_t low_bits(std::uint64_t value, int bits) {
  return value & (~std::uint64_t{0} >> (64 - bits));
}

std::optional<ConstantType> type_named(std::string_view name) {
  if (name == "pkf16") return ConstantType{32, NumberFormat::Float, true};
  if (name == "pkbf16") return ConstantType{32, NumberFormat::BrainFloat, true};
  if (name == "bf16") return ConstantType{16, NumberFormat::BrainFloat};
  if (matches("[biuf]16,[biuf]32,[biuf]64", name)) {
    return ConstantType{.bits = static_cast<int>(parse_integer(name.substr(1)).value()),
                        .format = name[0] == 'f' ? NumberFormat::Float : NumberFormat::Integer,
                        .is_signed = name[0] == 'i'};
  }
  if (matches("[iu][48],iu[48],[iu]24,[fb][fp][468]", name)) return ConstantType{};
  return std::nullopt;
}

/// The type that operand_types.txt gives the operand; empty if it gives none.
std::string_view listed_type(std::string_view mnemonic, std::string_view name) {
  static const std::vector<std::string_view> lines = data_lines("data/layouts/operand_types.txt");
  for (const std::string_view line : lines) {
    const std::vector<std::string_view> words = split(line, " ");
    if (contains(words.at(1), name) && matches(words[0], mnemonic)) return words.at(2);
  }
  return {};
}

/// {fmt} prints whole numbers without a point, and the point is what marks a float to the assembler.
std::string with_point(const std::string& text) {
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

float from_half(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10) & 31;
  const auto fraction = static_cast<float>(bits & 1023);
  const float special = fraction == 0 ? INFINITY : NAN;
  const float size = exponent == 31  ? special
                     : exponent == 0 ? std::ldexp(fraction, -24)
                                     : std::ldexp(fraction + 1024, exponent - 25);
  return (bits & 0x8000) != 0 ? -size : size;
}

/// Five digits tell any two 16-bit floats apart.
std::string short_float_text(std::uint64_t bits, NumberFormat format) {
  const float value = format == NumberFormat::BrainFloat ? std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16))
                                                         : from_half(bits);
  return with_point(formatted("{:.5g}", value));
}

}  // namespace

ConstantType operand_type(std::string_view mnemonic, std::string_view name) {
  const std::string_view listed = listed_type(mnemonic, name);
  if (const std::optional<ConstantType> type = type_named(listed)) return *type;
  std::vector<std::string_view> words = split(mnemonic, "_");
  if (name != "vdst" && listed != "result") std::ranges::reverse(words);
  for (const std::string_view word : words) {
    if (const std::optional<ConstantType> type = type_named(word)) return *type;
  }
  return {};
}

std::string Constant::hex() const {
  return formatted("{:#0{}x}", pattern, type.bits / 4 + 2);
}

std::string Constant::decimal() const {
  const std::int64_t number = sign_extended(pattern, type.bits);
  return number < 0 ? formatted("{} ({} unsigned)", number, pattern) : std::to_string(number);
}

std::string Constant::floating() const {
  const std::string_view short_name = type.format == NumberFormat::BrainFloat ? "bf16" : "f16";
  if (type.is_packed) {
    return formatted("{} (low) and {} (high) as {}", short_float_text(pattern & 0xffff, type.format),
                     short_float_text(pattern >> 16, type.format), short_name);
  }
  if (type.bits == 16) return formatted("{} as {}", short_float_text(pattern, type.format), short_name);
  if (type.bits == 64) return with_point(formatted("{}", std::bit_cast<double>(pattern))) + " as f64";
  return with_point(formatted("{}", std::bit_cast<float>(static_cast<std::uint32_t>(pattern)))) + " as f32";
}

std::optional<std::string> inline_constant_text(std::uint64_t code) {
  if (const std::optional<std::int64_t> integer = inline_integer(code)) return std::to_string(*integer);
  if (const InlineFloat* const number = inline_float(code)) return std::string(number->text);
  return std::nullopt;
}

std::optional<Constant> inline_constant(std::uint64_t code, ConstantType type) {
  if (const std::optional<std::int64_t> integer = inline_integer(code)) {
    return Constant{.type = type, .pattern = low_bits(*integer, type.bits)};
  }
  const InlineFloat* const number = inline_float(code);
  if (number == nullptr) return std::nullopt;
  if (type.bits == 64) return Constant{.type = type, .pattern = number->f64};
  if (type.format == NumberFormat::BrainFloat) return Constant{.type = type, .pattern = number->f32 >> 16};
  if (type.format == NumberFormat::Float && (type.bits == 16 || type.is_packed)) {
    return Constant{.type = type, .pattern = number->f16};
  }
  // A 16-bit integer operand is handed the 32-bit float too (LLVM 22, getInlineEncodingV216).
  return Constant{.type = {32, type.format}, .pattern = number->f32};
}

Constant literal_constant(std::uint64_t literal, int literal_bytes, ConstantType type) {
  if (literal_bytes == 8) type.bits = 64;
  if (literal_bytes == 4 && type.bits == 64) {
    if (type.format == NumberFormat::Float) return {literal_bytes, type, literal << 32};
    // RDNA4 and CDNA5 ISA manuals, on 32-bit literal constants; the CDNA3 manual agrees.
    if (type.is_signed) literal = sign_extended(literal, 32);
  }
  if (type.bits == 16 && literal > 0xffff) type = {};
  return {literal_bytes, type, low_bits(literal, type.bits)};
}

}  // namespace gfxasm::isa
