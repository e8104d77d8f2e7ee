#include "syntax/format.h"

#include <doctest/doctest.h>

#include "support/llvm_mc.h"
#include "support/scratch.h"
#include "support/syntax_samples.h"

namespace gfxasm::syntax::syntax_format {
namespace {

std::string tidied(const std::string& text, std::optional<TextRange> range = std::nullopt) {
  const auto is_instruction = [](std::string_view word) { return word.starts_with("v_") || word.starts_with("s_"); };
  return apply_together(text, format(document_of(text), {.is_instruction = is_instruction, .range = range}));
}

TEST_CASE("formatting indents and spaces and aligns without changing the object") {
  const std::string before =
      "  .macro v_two a b\n.if \\a\nv_mov_b32   v0 ,\\b;one\n   .else\n\ts_nop 0 // two\n.endif\n .endm\n; banner\n"
      "   go:  \nv_two 1   2\nv_dual_mov_b32 v0,v1::v_dual_mov_b32 v3,v2";
  const std::string after = tidied(before);
  CHECK(after ==
        ".macro v_two a b\n  .if \\a\n    v_mov_b32 v0, \\b  ;one\n  .else\n    s_nop 0           // two\n  "
        ".endif\n.endm\n; banner\n"
        "go:\n  v_two 1   2\n  v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v3, v2");
  const test::Scratch scratch;
  const isa::Target target = test::target_named("gfx1100");
  CHECK(test::llvm_mc_object(target, scratch.write("a.s", before)).value() ==
        test::llvm_mc_object(target, scratch.write("b.s", after)).value());
}

TEST_CASE("formatting leaves alone what spacing matters to") {
  for (const std::string text : {"  load 1 -2,3\n", ".ascii  \"a ,b\"\r\n", "s_nop   (\n",
                                 ".amdgpu_metadata\n    a:  1 \n .end_amdgpu_metadata\n",
                                 ".amdgpu_metadata\n    a:  1 \n", "Disassembly of section .text:\n\ts_nop  0\n"})
    CHECK(tidied(text) == text);
}

TEST_CASE("formatting leaves an overlong line as it is") {
  for (const char filler : {'\0', '['}) {
    const std::string line = std::string(1'000'000, filler) + "\n";
    CHECK((tidied("s_nop  0\n" + line + "s_nop  1\n") == "  s_nop 0\n" + line + "  s_nop 1\n"));
  }
}

TEST_CASE("formatting a range changes only its lines") {
  CHECK(tidied("s_nop  0\rs_nop  1\r\ns_nop  2\n", TextRange{9, 19}) == "s_nop  0\r  s_nop 1\r\ns_nop  2\n");
}

TEST_CASE("formatting keeps the tokens and changes nothing the second time") {
  std::mt19937 random(4);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 1000; ++round) {
    const std::string text = broken_line(random) + "\n" + corpus()[random() % corpus().size()].text + "v_a " +
                             broken_line(random) + " ; c\n";
    INFO(text);
    const std::string once = tidied(text);
    REQUIRE(same_tokens(document_of(text), document_of(once)));
    REQUIRE(tidied(once) == once);
  }
}

TEST_CASE("the token check notices a change of meaning") {
  CHECK(!same_tokens(document_of("m a b"), document_of("m ab")));
  CHECK(!same_tokens(document_of("m a\nb"), document_of("m a b")));
  CHECK(!same_tokens(document_of("m \"a b\""), document_of("m \"a  b\"")));
}

}  // namespace
}  // namespace gfxasm::syntax::syntax_format
