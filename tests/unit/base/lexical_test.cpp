#include "base/lexical.h"

#include <doctest/doctest.h>

#include <random>

#include "base/strings.h"

namespace gfxasm::test::base_lexical {
namespace {

std::string parts_of(std::string_view line) {
  std::vector<std::string_view> parts;
  for (const TextRange part : split_statement(line, without_labels(line, scan_statement(line, 0).range))) {
    parts.push_back(part.in(line));
  }
  return joined(parts, " @ ");
}

}  // namespace

TEST_CASE("a statement ends at a comment or a line end but not inside a string or a block comment") {
  const auto statement = [](std::string_view text) { return scan_statement(text, 0).range.in(text); };
  CHECK(statement("  s_nop 0  ; wait") == "s_nop 0");
  CHECK(statement("s_nop 4/2 // half\rs_nop 1") == "s_nop 4/2");
  CHECK(statement("/* a\nb */ s_nop /* ; \n */ 0 /* c */\n") == "s_nop /* ; \n */ 0");
  CHECK(statement(".ascii \"a;b\\\"//\" ; c") == ".ascii \"a;b\\\"//\"");
  CHECK(statement(".byte ';' ; c") == ".byte ';'");
  CHECK(statement("  # it's a comment").empty());
}

TEST_CASE("a statement splits into its mnemonic and operands and modifiers") {
  CHECK(parts_of("top: 1: v_add_f32 v0, -|v1|, v[ a + 1 ] mul:2 clamp") ==
        "v_add_f32 @ v0 @ -|v1| @ v[ a + 1 ] @ mul:2 @ clamp");
  CHECK(parts_of("v_add_f32 v0 -v1 |v2| row_shl : 1") == "v_add_f32 @ v0 @ -v1 @ |v2| @ row_shl : 1");
  CHECK(parts_of("ds_read_b32 v0, v1 offset:n * 4 + 1 gds") == "ds_read_b32 @ v0 @ v1 @ offset:n * 4 + 1 @ gds");
  CHECK(parts_of("s_branch -1") == "s_branch @ -1");
  CHECK(parts_of("s_waitcnt vmcnt(0) lgkmcnt(1)") == "s_waitcnt @ vmcnt(0) @ lgkmcnt(1)");
  CHECK(parts_of("v_dual_mov_b32 v0, v1::v_dual_mov_b32 v3, 1 | 2") ==
        "v_dual_mov_b32 @ v0 @ v1 @ :: @ v_dual_mov_b32 @ v3 @ 1 | 2");
  CHECK(parts_of("v_pk_add_f16 v0, /* a, b */ v1 op_sel:[1, 0") == "v_pk_add_f16 @ v0 @ v1 @ op_sel:[1, 0");
}

TEST_CASE("the last place of a part is found wherever it lies") {
  std::mt19937 random(3);
  const auto letters = [&](size_t count) {
    std::string text(count, ' ');
    for (char& letter : text) letter = "ab."[random() % 3];
    return text;
  };
  for (int round = 0; round < 2000; ++round) {
    const std::string text = letters(random() % 200);
    const std::string one = letters(1 + random() % 7);
    const std::string other = letters(1 + random() % 7);
    REQUIRE(last_place_of(text, {one, other}) + 1 == std::max(text.rfind(one) + 1, text.rfind(other) + 1));
  }
}

}  // namespace gfxasm::test::base_lexical
