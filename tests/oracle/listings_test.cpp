#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/hover.h"
#include "ide/inlay_hints.h"
#include "ide/navigation/definition.h"
#include "program/masks.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::oracle_listings {
namespace {

using Words = std::vector<std::string>;

/// Two functions with branches across literals that the linker fills in.
const std::string kernels = R"(
.globl first
first:
  s_cbranch_scc0 .Lskip
  s_getpc_b64 s[0:1]
  s_add_u32 s0, s0, table@rel32@lo+4
  s_addc_u32 s1, s1, table@rel32@hi+12
.Lskip:
  v_mov_b32 v0, 0x12345
  s_endpgm
.globl _Z6secondIiEvPT_
_Z6secondIiEvPT_:
  s_mov_b32 s0, 4
.Lagain:
  s_sub_u32 s0, s0, 1
  s_cbranch_scc0 .Lagain
  s_endpgm
.rodata
table: .long 0xffffffff, 1, 2, 3
)";

std::string listing_by(const std::string& objdump, Words options) {
  const Scratch scratch;
  const std::string object = scratch.path("k-amdgcn-amd-amdhsa--gfx90a.o");
  REQUIRE(run({llvm_program("llvm-mc"), "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-filetype=obj",
               "--amdhsa-code-object-version=4", "-o", object},
              {.input = kernels})
              .status == 0);
  options.insert(options.begin(), {objdump, "--mcpu=gfx90a", object});
  const Outcome outcome = run(options);
  REQUIRE(outcome.status == 0);
  return outcome.output;
}

std::vector<std::uint8_t> code_of(const Program& program) {
  std::vector<std::uint8_t> bytes;
  for (const Instruction& each : program.instructions)
    std::ranges::copy(program.form_of(each).bytes(), std::back_inserter(bytes));
  return bytes;
}

TEST_CASE("a listing of any shape is clean and gives the code that it came from") {
  const std::vector<std::uint8_t> code = code_of(*analyse("gfx90a", kernels).program);
  for (const std::string& objdump : {llvm_program("llvm-objdump"), std::string("llvm-objdump-14")}) {
    for (const Words& options : std::vector<Words>{
             {"-d"}, {"-drC", "--symbolize-operands"}, {"-dl", "--no-leading-addr", "--no-show-raw-insn"}, {"-Dxs"}}) {
      const std::string listing = listing_by(objdump, options);
      INFO(listing);
      const Analysis analysis = analyse("", listing);
      for (const Diagnostic& each : analysis.diagnostics)
        CHECK_MESSAGE(each.severity == Severity::Hint, describe(analysis, each));
      REQUIRE(analysis.program);
      CHECK(analysis.target->id() == "gfx90a");
      CHECK(code_of(*analysis.program) == code);
    }
  }
}

TEST_CASE("a mistake in a listing is found in its place") {
  check_lint("gfx90a", R"(Dump of assembler code for function k:
   0x00007f0000001000 <+0>:	s_nop 0
=> 0x00007f0000001004 <+4>: s_mov_b32 s0, v1
//                                        ^^ error[wrong-operand-kind]
0000000000000008 BB0_1:
	s_branch BB0_1    // 000000000008: BF82FFFF
		...
End of assembler dump.
)");
}

TEST_CASE("masks move no line however the text is broken") {
  const std::string whole = listing_by("llvm-objdump-14", {"-drC", "--symbolize-operands"});
  const std::string directives = "#define A (4) /* a */\r\n#if A\n#define B \\\n x\n#elif !B\n#else\n#endif\n";
  std::mt19937 random(9);
  for (int round = 0; round < 2000; ++round) {
    std::string text = round % 2 == 0 ? whole : directives;
    for (int cuts = 0; cuts < 4 && !text.empty(); ++cuts) {
      const size_t from = random() % text.size();
      text.erase(from, random() % 12);
    }
    const std::string masked = with_masks(make_source("k.s", text))->text();
    const auto ends_line = [](char character) { return is_line_end(character) ? character : ' '; };
    REQUIRE_MESSAGE(std::ranges::equal(masked, text, {}, ends_line, ends_line), text);
  }
}

TEST_CASE("a listing has hover and hints and navigation") {
  for (const Words& options : std::vector<Words>{{"-d"}, {"-d", "--symbolize-operands"}}) {
    const std::string listing = listing_by(llvm_program("llvm-objdump"), options);
    INFO(listing);
    Snapshot snapshot(analyse("gfx90a", listing));
    const SourcePtr file = snapshot.analysis().file;
    const auto at = [&](std::string_view text) {
      return Cursor{file, static_cast<Offset>(listing.find(text) + text.size())};
    };
    CHECK(contains(to_plain_text(hover_at(snapshot, at("v_mov")).value().page), "ff 02 00 7e 45 23 01 00"));
    const Files files;
    navigation::Scope scope(snapshot, files);
    const std::vector<FileRange> places = navigation::definitions_at(scope, at("s_cbranch_scc0 "));
    REQUIRE(places.size() == 1);
    CHECK(places[0].text() == (options.size() == 1 ? "v_mov_b32_e32 v0, 0x12345" : "L0"));
    const std::vector<InlayHint> hints = inlay_hints(snapshot, file, TextRange::between(0, listing.size()), {});
    CHECK(std::ranges::count(hints, HintKind::BranchTarget, &InlayHint::kind) == (options.size() == 1 ? 2 : 0));
  }
}

}  // namespace
}  // namespace gfxasm::test::oracle_listings
