#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::oracle_expand {
namespace {

Outcome expand(const Scratch& scratch, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {built_program("gfxasm"), "expand"});
  return run(arguments, {.folder = scratch.folder()});
}

/// Expects llvm-mc to make the same object of the expansion, with no option but the target, as of the source.
void check_expansion(const std::string& target, const std::string& path, const std::string& include_folder) {
  const Scratch elsewhere;
  const Outcome outcome = expand(elsewhere, {path, "--target", target, "-I", include_folder, "-D", "N=3"});
  INFO(path, "\n", outcome.output, outcome.errors);
  CHECK(outcome.status == 0);
  for (const std::string_view line : split(outcome.output, "\n")) {
    for (const std::string_view directive :
         {".macro", ".if ", ".ifdef", ".else", ".end ", ".rep", ".irp", ".inc", ".exitm"})
      CHECK(!trimmed(line).starts_with(directive));
  }
  const auto expected = llvm_mc_object(target_named(target), path, {"-I", include_folder, "--defsym", "N=3"});
  REQUIRE(expected);
  CHECK((llvm_mc_object(target_named(target), elsewhere.write("expanded.s", outcome.output)) == expected));
}

const std::vector<std::string> macro_cases = {
    // Counters, labels before statements, and repetitions inside macros.
    R"(.macro spin n
again\@: s_sub_u32 s0, s0, \n /* over
 two lines */
  .rept \n
1: 2: s_cbranch_scc1 again\@ ; a comment
  .endr
.endm
first: spin 2
"odd name": spin N
last: .rept 0
s_trap 1
.endr
s_branch 1b
)",
    // Each way of leaving early.
    R"(.macro down n
  .if \n == 0
    .exitm
  .endif
  s_nop \n
  down (\n-1)
  .irp r, 1, 2, 3
    .if \r == 2
      .exitm
    .endif
    v_mov_b32 v\r, \n
  .endr
  .include "leave.inc"
  s_trap 2
.endm
down N
.macro stop
.end
.endm
stop
s_trap 3
)",
    R"(.altmacro
.macro put reg, text
  v_mov_b32 v[reg], text
.endm
i = 0
.rept N
  put %i+1, <i + 2>
  i = i + 1
.endr
.noaltmacro
.irpc c, 123
  s_nop \c
.endr
)",
    // Macros that macros define, and one that hides an instruction for a while.
    R"(.macro define name, value
  .macro \name
    s_nop \value
  .endm
.endm
s_endpgm
define s_endpgm, 4
s_endpgm
.purgem s_endpgm
s_endpgm
define .dotted, 5
.dotted
)",
    R"(.IF 0
1: s_trap 1
.ELSEIF N == 3
2: s_nop 1
  .ifdef missing
    .macro never
    .endm
hidden: .rept 2
    .endr
  .else
    s_nop 2
  .endif
.else
# a comment
3:
.endif
.if_flag = 1
s_nop .if_flag
)",
    R"(.incbin "data.bin"
.incbin "data.bin", N
.incbin "data.bin", , 2
.incbin "data.bin", 1, N + 1
.ascii "a ; b // c"
)",
    R"(.macro kernel name
.text
.globl \name
.p2align 8
\name: s_endpgm
.rodata
.amdhsa_kernel \name
  .amdhsa_next_free_vgpr N ; three
  .amdhsa_next_free_sgpr 8
.end_amdhsa_kernel
.amdgpu_metadata
---
amdhsa.version: [1, 2]

amdhsa.kernels:
    # the only one
  - .name: \name ; its name
    .symbol: \name\().kd
    .kernarg_segment_size: 0
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .kernarg_segment_align: 4
    .wavefront_size: 64
    .sgpr_count: 8
    .vgpr_count: 3
    .max_flat_workgroup_size: 64
...
  .end_amdgpu_metadata
.endm
kernel k)",
};

TEST_CASE("the expansion of heavy macro code assembles to the same object") {
  const Scratch scratch;
  scratch.write("inc/leave.inc", "s_nop 7\n.exitm\ns_trap 4\n");
  scratch.write("inc/data.bin", std::string("\xEF\xBB\xBF\0\r\n", 6) + "twenty or more bytes");
  for (const std::string& text : macro_cases) {
    std::string with_crlf;
    for (const char character : text) with_crlf += character == '\n' ? "\r\n" : std::string(1, character);
    check_expansion("gfx900", scratch.write("k.s", text), scratch.path("inc"));
    check_expansion("gfx900", scratch.write("crlf.s", with_crlf), scratch.path("inc"));
  }
}

TEST_CASE("the expansion of each example assembles to the same object") {
  for (const std::string example : {"gfx942/saxpy.s", "gfx1100/reduce_sum.s", "gfx1250/scaled_tile.s"})
    check_expansion(example.substr(0, example.find('/')), source_path("examples/" + example),
                    source_path("examples/include"));
}

TEST_CASE("expand gives each line's origin") {
  const Scratch scratch;
  scratch.write("m.inc", ".macro two\n.rept 2\ns_nop 0\n.endr\n.endm\n");
  scratch.write("k.s", "\xEF\xBB\xBF.include \"m.inc\"\ntwo\n");
  CHECK(expand(scratch, {"k.s", "--target", "gfx942"})
            .output.ends_with("// m.inc:3, from .rept (round 2) at m.inc:2, from two at k.s:2\n"));
  const auto json = nlohmann::json::parse(expand(scratch, {"k.s", "--target", "gfx942", "--format", "json"}).output);
  CHECK(json["lines"].size() == 3);
  CHECK(json["lines"][1] == R"({"text": "  s_nop 0", "path": "m.inc", "line": 3, "from": [
    {"kind": "rept", "name": ".rept", "path": "m.inc", "line": 2, "round": 1},
    {"kind": "macro", "name": "two", "path": "k.s", "line": 2}]})"_json);
}

TEST_CASE("expand says what keeps it from being trusted") {
  const Scratch scratch;
  scratch.write("bad.s", ".rept 2\ns_nonsense\n.endr\n");
  const Outcome bad = expand(scratch, {"bad.s", "--target", "gfx942"});
  CHECK(bad.status == 1);
  CHECK(contains(bad.output, "(round 2)"));
  CHECK(contains(bad.errors, "bad.s:2:1"));
  for (const Outcome& outcome : {expand(scratch, {"bad.s"}), expand(scratch, {"none.s", "--target", "gfx942"})}) {
    CHECK(outcome.status == 2);
    CHECK(outcome.output.empty());
  }
  scratch.write("string.s", ".ascii \"two\nlines\"\n");
  CHECK(contains(expand(scratch, {"string.s", "--target", "gfx942"}).errors, "does not assemble to the same object"));
}

}  // namespace
}  // namespace gfxasm::test::oracle_expand
