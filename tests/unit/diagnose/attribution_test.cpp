#include <doctest/doctest.h>

#include "base/format.h"
#include "support/check.h"

namespace gfxasm::test::diagnose_attribution {
namespace {

std::vector<std::string> errors_in(std::string_view source, const Setup& setup = {}) {
  std::vector<std::string> places;
  for (const Diagnostic& diagnostic : analyse("gfx90a", source, setup).diagnostics) {
    if (diagnostic.severity != Severity::Error) continue;
    const FileRange& place = diagnostic.place;
    places.push_back(
        formatted("{}: {} x{}", place.file->line_of(place.range.begin) + 1, place.text(), diagnostic.count));
  }
  return places;
}

std::string error_in(std::string_view source, const Setup& setup = {}) {
  const std::vector<std::string> places = errors_in(source, setup);
  INFO(std::string(source));
  REQUIRE(places.size() == 1);
  return places[0];
}

std::string calls(std::string_view name, int count) {
  std::string text;
  for (int index = 0; index < count; ++index) text += formatted("{} {}\n", name, 2 * (index % 100));
  return text;
}

}  // namespace

TEST_CASE("a missing numeric label in a sum is named") {
  check_lint("gfx90a", R"(
    s_mov_b32 s0, 4+1b
    //            ^^^^ error[undefined-symbol] no label '1:' before '1b'
  )");
}

TEST_CASE("a typo in a macro is one diagnostic with a count and the calls as notes") {
  const Analysis analysis = analyse("gfx90a", ".macro zero r\n  v_mov_b23 v[\\r], 0\n.endm\n" + calls("zero", 512));
  REQUIRE(analysis.diagnostics.size() == 1);
  const Diagnostic& diagnostic = analysis.diagnostics[0];
  CHECK(diagnostic.place.text() == "v_mov_b23");
  CHECK(diagnostic.count == 512);
  REQUIRE(diagnostic.notes.size() >= 2);
  CHECK(diagnostic.notes[0].place.text() == "zero 0");
  CHECK(diagnostic.notes[1].place.text() == "zero 2");
}

TEST_CASE("a mistake around an argument is the macro's if no argument could help") {
  const std::string macro = ".macro m r\n  v_add_f64 v[0:1], v[\\r:\\r+2], 0\n.endm\n";
  CHECK(error_in(macro + calls("m", 1)) == "2: v[\\r:\\r+2] x1");
  CHECK(error_in(macro + calls("m", 50)) == "2: v[\\r:\\r+2] x50");
  CHECK(error_in(".macro m r\n  s_mov_b32 \\r, 0\n.endm\nm v0\nm v1\nm v2\n") == "2: \\r x3");
}

TEST_CASE("a bad argument is shown at the call") {
  const std::string pair = ".macro m a, r=0\n  v_add_f64 v[\\r:\\r+1], \\a, 0\n.endm\n";
  CHECK(error_in(pair + "m 1.0, 2\nm 1.0, 7\n") == "5: 7 x1");
  CHECK(error_in(pair + "m 1.0 3 + 4\n") == "4: 3 + 4 x1");
  CHECK(error_in(pair + "m r=2, a=v[0:2]\n") == "4: v[0:2] x1");
  CHECK(error_in(pair + "m \"v[0 : 2]\"\n") == "4: \"v[0 : 2]\" x1");
  CHECK(error_in(pair + "m v[base:base+1]\n") == "4: base x1");
  CHECK(error_in(".altmacro\n" + pair + "m 1.0, %2+2\nm 1.0, %3+4\n") == "6: %3+4 x1");
  CHECK(error_in(".macro m rest:vararg\n  s_add_u32 s0, \\rest\n.endm\nm s1, v2\n") == "4: v2 x1");
}

TEST_CASE("a bad argument is followed out through nested calls and repetitions") {
  const std::string inner = ".macro inner r\n.rept 2\n  v_add_f64 v[\\r:\\r+1], 0, 0\n.endr\n.endm\n";
  CHECK(error_in(inner + ".macro outer x\n  inner \\x\n.endm\nouter 5\n") == "9: 5 x2");
  CHECK(error_in(inner + ".macro outer x\n  inner \\x+2\n.endm\nouter 4\nouter 5\n") == "10: 5 x2");
  CHECK(error_in(inner + ".macro outer x\n  inner \\x+1\n.endm\ninner 2\n" + calls("outer", 9)) == "7: \\x+1 x18");
  CHECK(error_in(".irp r, 0, 2, 5, 6\n  v_add_f64 v[\\r:\\r+1], 0, 0\n.endr\n") == "1: 5 x1");
  CHECK(error_in(".irpc r, 0256\n  v_add_f64 v[\\r:\\r+1], 0, 0\n.endr\n") == "1: 5 x1");
}

TEST_CASE("a missing argument and a macro's own refusal are shown at the call") {
  CHECK(error_in(".macro m a b\n  s_mov_b32 \\a \\b\n.endm\nm s0\n") == "4: m s0 x1");
  CHECK(error_in(".macro need n\n.if \\n < 4\n.error \"too few\"\n.endif\n.endm\nneed 8\nneed 2\n") == "7: need 2 x1");
}

TEST_CASE("an error in a repetition or in a macro that a macro made lands where it is written") {
  CHECK(error_in(".set n, 250\n.rept 10\n  v_mov_b32 v[n], 0\n  .set n, n+1\n.endr\n").ends_with(" x4"));
  CHECK(error_in(".macro make name\n.macro \\name\n  s_nop_ \\@\n.endm\n.endm\nmake a\na\na\n") == "3: s_nop_ x2");
}

TEST_CASE("an error in an included file is shown there with the include as a note") {
  const Analysis analysis = analyse("gfx90a", ".include \"sub/a.inc\"\n",
                                    {.files = {{"sub/a.inc", ".include \"b.inc\""}, {"sub/b.inc", "\n  s_nop_ 0"}}});
  REQUIRE(analysis.diagnostics.size() == 1);
  CHECK(describe(analysis, analysis.diagnostics[0]).starts_with("sub/b.inc:2:3-9 error"));
  REQUIRE(analysis.diagnostics[0].notes.size() == 2);
  CHECK(analysis.diagnostics[0].notes[1].place.text() == ".include \"sub/a.inc\"");
}

TEST_CASE("an unclosed block is shown where it opens and nothing follows from it") {
  CHECK(error_in("s_branch end\n.if 0\nend:\n") == "2: .if 0 x1");
  CHECK(error_in(".if 1\n  .if 2\n  s_nop 0\n.endif\n") == "2: .if 2 x1");
  CHECK(error_in(".macro m\n.if 1\n.endm\n.if 2\nm\n.endif\n") == "2: .if 1 x1");
  CHECK(error_in(".macro m\n.if 0\n.endm\n.if 2\nm\n.endif\n") == "2: .if 0 x1");
  CHECK(error_in("s_branch end\n.macro m r\ns_nop 0\nend:\n") == "2: .macro m r x1");
  CHECK(error_in("s_branch end\n/* a\nend:\n") == "2: /* x1");
  CHECK(error_in("s_nop /* a */ 0 /* b\nend:\n") == "1: /* x1");
  CHECK(error_in(".rept 4\ns_nop 0\n") == "1: .rept 4 x1");
  CHECK(error_in("k:\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 1\n.text\ns_nop 0\n") == "2: .amdhsa_kernel k x1");
  CHECK(error_in(".amdgpu_metadata\namdhsa.version: [1, 2]\n") == "1: .amdgpu_metadata x1");
  CHECK(errors_in(".macro m\n.if 1\n.exitm\n.endif\n.endm\nm\n").empty());
}

TEST_CASE("one error does not hide others") {
  CHECK(errors_in("bufer_load_dword v0, off, s[0:3], 0\nbufer_store_dword v0, off, s[0:3], 0\n").size() == 2);
  CHECK(errors_in("v_mov_b32 v0, é\nbad\nx:\nx:\ns_branch .Lnowhere\ns_branch 1f\ns_branch far\n.zero 200000\nfar:\n")
            .size() == 6);
  CHECK(errors_in(".macro m\ns_nop 0 a:0x\n.endm\nm\nbad\n").size() == 2);
  CHECK(errors_in("k:\n.amdhsa_kernel k\n.amdhsa_next_free_vgp 4\n.amdhsa_next_free_sgpr 8\n.amdhsa_ieee_mode 7\n"
                  ".amdhsa_accum_offset 4\n.end_amdhsa_kernel\nbad\n")
            .size() == 3);
}

TEST_CASE("what only follows from an earlier error is not shown") {
  CHECK(error_in(".set n, (1\nv_mov_b32 v[n], 0\n.set m, n + 1\nv_mov_b32 v[m], 0\n").starts_with("1: "));
  CHECK(error_in(".include \"gone.inc\"\nallocate a=1\n.vgpr b\nv_mov_b32 v[b], 0\n") == "1: \"gone.inc\" x1");
  CHECK(error_in(".if 1\n.error \"not for this chip\"\n.end\n.endif\n").starts_with("2: "));
  CHECK(error_in(".set a, typo + 1\n.set b, a\nv_mov_b32 v[a], 0\nv_mov_b32 v[b], 0\n") == "1: typo x1");
  CHECK(error_in(".macro vgpr n\n.set \\n, 1\n.endm\nvpgr sum\nv_mov_b32 v[sum], 0\n") == "4: vpgr x1");
  CHECK(error_in(".macr vgpr n\n.set \\n, 1\n.endm\nvgpr sum\nv_mov_b32 v[sum], 0\n") == "1: .macr x1");
  CHECK(error_in("k:\n.amdhsa_kernal k\n.amdhsa_next_free_vgpr 1\n.end_amdhsa_kernel\n") == "2: .amdhsa_kernal x1");
  CHECK(error_in(".rept count\ns_nop 0\n.endr\n") == "1: count x1");
  CHECK(error_in(".macro m a, a\ns_nop \\a\n.endm\nm 1\n").starts_with("1: "));
}

}  // namespace gfxasm::test::diagnose_attribution
