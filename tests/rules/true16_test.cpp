#include <doctest/doctest.h>

#include "base/strings.h"
#include "isa/instructions.h"
#include "lint/revision.h"
#include "support/check.h"

namespace gfxasm::test::rules_true16 {
namespace {

const Setup required{.settings = {{"true16", "required"}}};
const Setup forbidden{.settings = {{"true16", "forbidden"}}};

std::string fixed(std::string_view source, const Setup& setup, std::string_view target = "gfx1100") {
  const Analysis analysis = analyse(target, source, setup);
  std::vector<Edit> edits;
  for (const Diagnostic& diagnostic : analysis.diagnostics) {
    if (diagnostic.rule != "true16-suffix" || diagnostic.fixes.empty()) continue;
    edits.insert(edits.end(), diagnostic.fixes[0].edits.begin(), diagnostic.fixes[0].edits.end());
  }
  Revision revision(analysis.file);
  revision.apply(edits);
  return revision.current->text();
}

/// The bytes of each line that assembles.
std::map<std::uint32_t, std::string> bytes_by_line(const Analysis& analysis) {
  std::map<std::uint32_t, std::string> bytes;
  for (const Instruction& instruction : analysis.program->instructions) {
    bytes[analysis.file->line_of(instruction.span.range.begin)] =
        hex_bytes(analysis.program->form_of(instruction).bytes());
  }
  return bytes;
}

TEST_CASE("true16: a bare operand is a hint by default and an error if suffixes are required") {
  check_lint("gfx1200", R"(
    v_cvt_f32_f16 v0, v1
    //                ^^ hint[true16-suffix] 'v1' has no '.l' or '.h'
    v_cvt_f32_f16 v0, v1.l
    v_cvt_f32_f16 v0, s1
    v_pk_add_f16 v0, v1, v2
  )");
  check_lint("gfx1250", R"(
    v_add_f16 v0, s1, v2
    //        ^^ error[true16-suffix] 'v0' and 'v2'
  )",
             required);
  check_lint("gfx1030", "v_add_f16 v0, v1, v2\n", required);
}

TEST_CASE("true16: a suffix is an error if they are forbidden") {
  check_lint("gfx1100", R"(
    v_add_f16 v0, v1, v2
    v_cvt_f32_f16 v0, -v1.h
    //                 ^^^^ error[true16-suffix] forbidden
  )",
             forbidden);
}

TEST_CASE("true16: a fix keeps aliases and modifiers and is offered only for the same bytes") {
  CHECK(fixed(".set t, 1\nv_add_f16 v[t + 1], -|v1|, abs(v2) // c\n", required) ==
        ".set t, 1\nv_add_f16 v[t + 1].l, -|v1.l|, abs(v2.l) // c\n");
  CHECK(fixed("v_fma_f16 v0, v1, v2, v3 op_sel:[1,0,0,1]", required) ==
        "v_fma_f16 v0.h, v1.h, v2.l, v3.l op_sel:[1,0,0,1]");
  CHECK(fixed("v_cmp_eq_f16 v1, v2\nv_cmp_eq_f16 vcc_lo v1 v2\n", required) ==
        "v_cmp_eq_f16 v1.l, v2.l\nv_cmp_eq_f16 vcc_lo v1.l v2.l\n");
  CHECK(fixed("v_fma_f16 v0.h, v1.h, v2.l, v3.l clamp\n", forbidden) ==
        "v_fma_f16 v0, v1, v2, v3 op_sel:[1,0,0,1] clamp\n");
  CHECK(fixed("v_add_f16 v0.h, v1.l, v2.l\n", forbidden) == "v_add_f16 v0.h, v1.l, v2.l\n");
  CHECK(fixed("v_mov_b16 v0.l, v1.l\n", forbidden) == "v_mov_b16 v0.l, v1.l\n");
}

TEST_CASE("true16: every form with halves that also assembles bare gets its suffixes back") {
  for (const std::string_view name : {"gfx1100", "gfx1250"}) {
    const isa::Target target = *isa::parse_target(name);
    std::vector<std::string> batches(1);
    size_t count = 0;
    for (const std::string_view mnemonic : isa::mnemonics(target)) {
      for (const isa::Form& form : isa::find_instruction(target, mnemonic)->forms) {
        if (!form.uses_halves()) continue;
        // Each batch stays under the cap on diagnostics.
        if (++count % 400 == 0) batches.emplace_back();
        batches.back() += form.example + "\n";
      }
    }
    size_t respelt = 0;
    for (const std::string& suffixed : batches) {
      const std::string bare = fixed(suffixed, forbidden, name);
      CHECK(bytes_by_line(analyse(name, bare)) == bytes_by_line(analyse(name, suffixed)));
      const std::string restored = fixed(bare, required, name);
      const std::vector<std::string_view> expected = split(suffixed, "\n");
      const std::vector<std::string_view> stripped = split(bare, "\n");
      const std::vector<std::string_view> found = split(restored, "\n");
      for (size_t line = 0; line < expected.size(); ++line) {
        CHECK(found.at(line) == expected[line]);
        respelt += stripped.at(line) != expected[line] ? 1 : 0;
      }
    }
    CHECK(respelt > count * 9 / 10);
  }
}

TEST_CASE("a fix in a macro is made where it holds for every expansion") {
  const auto in_macro = [](const std::string& body, const std::string& calls) {
    return ".macro m a, b=v7\n" + body + ".endm\n" + calls;
  };
  SUBCASE("in the body if every call wants it") {
    CHECK(fixed(in_macro("v_cvt_f32_f16 v0, \\a\nv_mov_b32 \\a, 0\n", "m v1\nm v2\n"), required) ==
          in_macro("v_cvt_f32_f16 v0, \\a\\().l\nv_mov_b32 \\a, 0\n", "m v1\nm v2\n"));
  }
  SUBCASE("in the argument if another call does not") {
    CHECK(fixed(in_macro("v_cvt_f32_f16 v0, \\a // of \\a\n", "m v1\nm s2\n"), required) ==
          in_macro("v_cvt_f32_f16 v0, \\a // of \\a\n", "m v1.l\nm s2\n"));
  }
  SUBCASE("through another macro and in a default value") {
    const std::string outer = ".macro outer x\nm \\x\n.endm\n";
    CHECK(fixed(in_macro("v_add_f16 v0, \\a, \\b\n", outer + "outer v1\n"), required) ==
          in_macro("v_add_f16 v0.l, \\a\\().l, \\b\\().l\n", outer + "outer v1\n"));
    CHECK(fixed(in_macro("v_cvt_f32_f16 v0, \\a\n", outer + "outer v1.l\n"), forbidden) ==
          in_macro("v_cvt_f32_f16 v0, \\a\n", outer + "outer v1\n"));
  }
  SUBCASE("nowhere if the argument serves another line too") {
    for (const std::string other :
         {"v_mov_b32 \\a, 0\n", ".ifc \\a, v1\n.endif\n", ".rept 2\nv_mov_b32 v0, \\a\n.endr\n"}) {
      const std::string source = in_macro("v_cvt_f32_f16 v0, \\a\n" + other, "m v1\nm v2.l\n");
      CHECK(fixed(source, required) == source);
    }
  }
  SUBCASE("in the argument if the other line is never assembled") {
    const std::string body = "v_cvt_f32_f16 v0, \\a\n.if 0\nv_mov_b32 \\a, 0\n.endif\n";
    CHECK(fixed(in_macro(body, "m v1.l\n"), forbidden) == in_macro(body, "m v1\n"));
  }
  SUBCASE("not in the body if one call is silenced") {
    const std::string source = in_macro("v_add_f16 \\a, v1, v2\n", "m v1\nm v2 // gfxasm: ignore[true16-suffix]\n");
    CHECK(fixed(source, required) == source);
  }
  SUBCASE("once for a repetition") {
    CHECK(fixed(".irp r, v1, v2\nv_cvt_f32_f16 v0, \\r\n.endr\n.rept 3\nv_cvt_f32_f16 v0, v1\n.endr\n", required) ==
          ".irp r, v1, v2\nv_cvt_f32_f16 v0, \\r\\().l\n.endr\n.rept 3\nv_cvt_f32_f16 v0, v1.l\n.endr\n");
  }
}

}  // namespace
}  // namespace gfxasm::test::rules_true16
