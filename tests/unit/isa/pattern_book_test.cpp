#include "isa/pattern_book.h"

#include <doctest/doctest.h>

#include <stdexcept>

#include "support/llvm_mc.h"

namespace gfxasm::isa::isa_pattern_book {
namespace {

/// The fields of the first rule that fits, or "none".
std::string text_for(std::string_view file, std::string_view name, std::string_view chip = "gfx942") {
  const PatternBook book({{"test.txt", file}});
  const Target target = test::target_named(chip);
  const std::vector<PatternBook::Match> matches = book.matches("thing", name, *target.chip);
  if (matches.empty()) return "none";
  std::string text;
  for (const PatternBook::Field& field : book.fields(matches.front(), target)) text += field.text;
  return text;
}

TEST_CASE("a pattern binds keys of tables and must spell the whole name") {
  constexpr std::string_view file = R"(
thing load{w:width}_{h:half=hi}
  is: {w.bits} bits {w.note}, {h}.
table width bits note
  "" _b32 | 32
  _b32x2 | 64 | in {=w.bits/32} registers
table half
  lo
  hi
)";
  CHECK(text_for(file, "load_hi") == "32 bits, hi.");
  CHECK(text_for(file, "load_b32_hi") == "32 bits, hi.");
  CHECK(text_for(file, "load_b32x2_hi") == "64 bits in 2 registers, hi.");
  CHECK(text_for(file, "load_b32_lo") == "none");
  CHECK(text_for(file, "load_b32_hi_") == "none");
  CHECK(text_for(file, "") == "none");
}

TEST_CASE("a condition names chips by generation or architecture or range") {
  constexpr std::string_view file = R"(
text age @..gfx8: old
text age @CDNA3..CDNA4,gfx12.5: compute
text age @gfx11..: new
thing x
  is: [{age}]
  is @gfx906: !
)";
  CHECK(text_for(file, "x", "gfx810") == "[old]");
  CHECK(text_for(file, "x", "gfx906") == "[]!");
  CHECK(text_for(file, "x", "gfx9-4-generic") == "[compute]");
  CHECK(text_for(file, "x", "gfx1200") == "[new]");
  CHECK(text_for(file, "x", "gfx1251") == "[compute]");
}

TEST_CASE("numbers in a name are computed with and rounded up") {
  constexpr std::string_view file = "thing m{n:number}\r\n  is: {=n*4/wave} and\r\n    {=8/n}";
  CHECK(text_for(file, "m24") == "2 and 1");
  CHECK(text_for(file, "m24", "gfx1100") == "3 and 1");
  CHECK(text_for(file, "m0") == "0 and 0");
  CHECK(text_for(file, "m99999999999999999999") == "none");
}

TEST_CASE("a malformed book is refused") {
  for (const std::string_view file : {"  is: stray", "thing {missing}", "thing {open", "thing x @gfx99",
                                      "thing x\n  no colon", "table t a\n  k | 1 | 2", "table t\ntable t",
                                      "thing x\n  is: {nothing}", "table t a\n  x | 1\nthing {t}\n  is: {t.b}"}) {
    CAPTURE(file);
    CHECK_THROWS_AS(text_for(file, "x"), std::invalid_argument);
  }
}

}  // namespace
}  // namespace gfxasm::isa::isa_pattern_book
