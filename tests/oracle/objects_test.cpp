#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "base/format.h"
#include "base/strings.h"
#include "support/check.h"
#include "support/clang_output.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::oracle_objects {
namespace {

/// With nothing but `options`, gfxasm must find no error in the file and write the object that llvm-mc writes.
void check_same_object(const isa::Target& target, const std::string& path, const std::vector<std::string>& options = {},
                       const std::vector<std::string>& oracle_options = {}) {
  CAPTURE(target.id());
  const std::optional<std::string> expected = llvm_mc_object(target, path, oracle_options);
  REQUIRE(expected.has_value());
  std::vector<std::string> command{built_program("gfxasm"), "assemble", path, "-o", "-"};
  command.insert(command.end(), options.begin(), options.end());
  const Outcome outcome = run(command);
  CHECK_MESSAGE(outcome.status == 0, outcome.errors);
  CHECK((outcome.output == *expected));
}

/// A program that repeats statements while the symbols in them change, which is what the statement cache must survive.
std::string random_program(std::mt19937& random) {
  const auto pick = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
  std::string text =
      ".set a, 0\n.set b, 2\n.set offset, 4\n.macro m r, k=1\n  v_add_u32 v[\\r], \\k, v[b]\n.endm\n1:\n";
  for (int line = 0; line < 150; ++line) {
    text += pick({formatted(".set {}, {}", pick({"a", "b", "offset"}), random() % 6 * 2),
                  formatted("a = b + {}", random() % 3 * 30),
                  "v_mov_b32 v[a], b * 40 /* c */ ; d",
                  "V_MOV_B32 v[a+1], -b",
                  "v_add_f32 v0, |b|, v1",
                  "v_fma_f64 v[a:a+1], s[b:b+1], v[b:b+1], 1.0",
                  "ds_read_b32 v[b], v0 offset:offset",
                  "s_mov_b32 s[b], later",
                  "s_mov_b32 s0, . - 1b",
                  "s_cbranch_scc0 1b\n1:",
                  "s_branch 1b",
                  "s_mov_b32 s1, .amdgcn.next_free_vgpr",
                  ".long .amdgcn.next_free_sgpr",
                  ".set .amdgcn.next_free_vgpr, 0",
                  ".set .amdgcn.next_free_sgpr, 0",
                  "s_add_u32 s0, 4a",
                  "m a",
                  "m b, a",
                  ".rept b\n  s_nop a\n.endr",
                  ".if a > b\n  s_nop 1\n.else\n  s_nop 2\n.endif",
                  ".p2align 4",
                  "s_nop a\n\ts_nop a // c\r\n/* c\n */ s_nop b\nv_nop\nv_nop",
                  ".macro v_nop\ns_nop 7\n.endm\ns_nop a\nv_nop\n.purgem v_nop",
                  "s_endpgm /* a\n b */\n/* c */"}) +
            pick({"\n", "\n", "\r\n"});
  }
  return text + ".set later, 5";
}

}  // namespace

TEST_CASE("clang's output for each generation assembles to llvm-mc's object with no settings") {
  const Scratch scratch;
  for (const isa::Target& target : targets_of_each_generation())
    check_same_object(target, scratch.write("k.s", clang_output(target)));
}

TEST_CASE("debug information assembles to llvm-mc's object") {
  const Scratch scratch;
  const isa::Target target = target_named("gfx942");
  check_same_object(target, scratch.write("k.s", clang_output(target, {"-g"})));
}

TEST_CASE("the examples assemble to llvm-mc's objects") {
  for (const std::string name : {"gfx942/saxpy.s", "gfx1100/reduce_sum.s", "gfx1250/scaled_tile.s"}) {
    check_same_object(target_named(split(name, "/")[0]), source_path("examples/" + name), {},
                      {"-I", source_path("examples/include")});
  }
}

TEST_CASE("every target and wave size assembles to llvm-mc's object") {
  const Scratch scratch;
  const std::string path =
      scratch.write("k.s", "top: v_add_f32 v0, v1, v2\n.zero 248\ns_branch top\n.long .amdgcn.gfx_generation_number\n");
  for (const isa::Chip& chip : isa::chips()) {
    const isa::Target target = target_named(chip.name, chip.wave_sizes().back());
    check_same_object(target, path, {"--target", target.id(), "--wave", std::to_string(target.wave_size)});
  }
}

TEST_CASE("binary includes and symbols from options and other systems assemble to llvm-mc's object") {
  const Scratch scratch;
  scratch.write("blob.bin", "\xEF\xBB\xBF\x01");
  const std::string path =
      scratch.write("k.s", ".incbin \"blob.bin\"\ns_nop N\n.subsection 2\n.byte 1\n.subsection 1\n.ascii \"abc\"\n");
  check_same_object(target_named("fiji"), path, {"--target", "fiji", "-DN=0x3", "-DA=1"},
                    {"--defsym=N=3", "--defsym=A=1", "-I", scratch.folder()});
  const std::string pal = scratch.write("pal.s", ".amdgcn_target \"amdgcn-amd-amdpal--gfx1030\"\ns_endpgm\n");
  check_same_object(target_named("gfx1030"), pal, {}, {"-triple=amdgcn-amd-amdpal"});
}

TEST_CASE("large fills of every item size assemble to llvm-mc's object") {
  const Scratch scratch;
  std::string source = ".rodata\n";
  for (int size = 0; size <= 8; ++size) source += formatted(".fill 70001, {}, 0x81828384\n", size);
  check_same_object(target_named("gfx942"), scratch.write("k.s", source), {"--target", "gfx942"}, {});
}

TEST_CASE("a repeated statement gives what parsing it again would and what llvm-mc gives") {
  const Scratch scratch;
  const isa::Target target = target_named("gfx90a");
  std::mt19937 random(7);
  for (int round = 0; round < 25; ++round) {
    const std::string source = random_program(random);
    INFO(source);
    AssemblyRequest request{.file = make_source("k.s", source), .options = {.target = target, .wants_object = true}};
    const Result<Program> cached = assembler().assemble(request, Files(), {});
    request.options.reuses_statements = false;
    const Result<Program> plain = assembler().assemble(request, Files(), {});
    REQUIRE(!cached->has_errors());
    CHECK(cached->forms.size() < plain->forms.size());
    CHECK((cached->object == llvm_mc_object(target, scratch.write("k.s", source))));
    CHECK(std::ranges::equal(cached->uses, plain->uses, [](const SymbolUse& left, const SymbolUse& right) {
      return left.span == right.span && left.value == right.value && left.definition == right.definition;
    }));
    CHECK(std::ranges::equal(cached->instructions, plain->instructions,
                             [&](const Instruction& left, const Instruction& right) {
                               return left.address == right.address &&
                                      std::ranges::equal(cached->form_of(left).bytes(), plain->form_of(right).bytes());
                             }));
  }
}

}  // namespace gfxasm::test::oracle_objects
