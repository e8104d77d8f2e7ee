// What gfxasm makes of files that come with no settings, through the real binary.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/format.h"
#include "support/llvm_mc.h"
#include "support/lsp_client.h"
#include "unit/lint/linted_tree.h"

namespace gfxasm::test::lint_inference {
namespace {

const std::string for_gfx11 = "s_delay_alu instid0(VALU_DEP_1)\nv_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, 4\n";
const std::string for_gfx950 = "v_permlane16_swap_b32 v0, v1\nv_accvgpr_read_b32 v2, a0\n";

TEST_CASE_FIXTURE(LintedTree, "each source of a target wins over the weaker ones") {
  std::string text = for_gfx11;
  CHECK(lint_text(text) == "gfx1100 wave32 code: guessed-target");
  CHECK(status == 0);
  const std::string name = "gfx1102/k.s";
  CHECK(lint_text(text, name) == "gfx1102 wave32 name: guessed-target");
  text = "// RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1103 %s | FileCheck %s\n" + text;
  CHECK(lint_text(text, name) == "gfx1103 wave32 build-line:");
  text +=
      ".amdgpu_metadata\n---\namdhsa.version: [1, 2]\namdhsa.target: amdgcn-amd-amdhsa--gfx1150\n"
      "amdhsa.kernels: []\n...\n.end_amdgpu_metadata\n";
  CHECK(lint_text(text, name) == "gfx1150 wave32 metadata:");
  write("build/compile_commands.json",
        Json::array({{{"directory", path("build")}, {"file", "../" + name}, {"command", "clang -mcpu=gfx1151 -c k.s"}}})
            .dump());
  CHECK(lint(name) == "gfx1151 wave32 compile-commands:");
  write("gfxasm.toml", "target = 'gfx1152'\n");
  CHECK(lint(name) == "gfx1152 wave32 config:");
  CHECK(lint_text(".hsa_code_object_isa 9, 0, 10, \"AMD\", \"AMDGPU\"\n").starts_with("gfx90a wave64 directive:"));
}

TEST_CASE_FIXTURE(LintedTree, "a name suggests a chip or a family unless the code belies it") {
  CHECK(lint_text("s_endpgm\n", "gemm_GFX94x.s").starts_with("gfx942 wave64 name"));
  CHECK(lint_text("s_endpgm\n", "gfx12/a/k.s").starts_with("gfx1201 wave32 name"));
  CHECK(lint_text("s_endpgm\n", "rdna2-k.s").starts_with("gfx1030 wave32 name"));
  CHECK(lint_text(for_gfx950, "gfx9_k.s") == "gfx950 wave64 name: guessed-target");
  CHECK(lint_text("s_nop 0\nv_mul_f64 v[0:1], v[2:3], v[5:6]\n", "k_gfx90a.s") ==
        "gfx90a wave64 name: guessed-target 2:misaligned-register");
  CHECK(lint_text(for_gfx11, "k_gfx900.s") == "gfx1100 wave32 code: guessed-target");
}

TEST_CASE_FIXTURE(LintedTree, "the words of a listing tell its generation") {
  const auto listing = [](const char* move, const char* end) {
    return formatted("0000000000000000 <k>:\n s_mov_b32 s0, s1 // 000000000000: {}\n s_endpgm // 000000000004: {}\n",
                     move, end);
  };
  CHECK(lint_text(listing("BE800001", "BF810000")) == "gfx942 wave64 code: guessed-target");
  CHECK(lint_text(listing("BE800301", "BF810000")) == "gfx1030 wave32 code: guessed-target");
  CHECK(lint_text(listing("BE800001", "BFB00000")) == "gfx1100 wave32 code: guessed-target");
  CHECK(lint_text(listing("BE800301", "BF810000"), "gfx900.s") == "gfx1030 wave32 code: guessed-target");
  CHECK(lint_text(listing("BE800301", "BF810000") + "s_delay_alu 0\n").ends_with("4:unsupported-instruction"));
  CHECK(lint_text(listing("FFFFFFFF", "FFFFFFFF")) == "gfx942 wave64 code: guessed-target");
}

TEST_CASE_FIXTURE(LintedTree, "a chip that the file turns away or has no code for is not chosen") {
  const std::string body = "v_mov_b32 v0, 0\nv_mov_b32 v1\ns_nop 0\ns_endpgm\n";
  CHECK(lint_text(".if .amdgcn.gfx_generation_number != 8\n.error \"no\"\n.end\n.endif\n" + body) ==
        "gfx803 wave64 code: guessed-target 6:operand-count");
  CHECK(lint_text(".if .amdgcn.gfx_generation_number == 7\n" + body + ".endif\n") ==
        "gfx700 wave64 code: guessed-target 3:operand-count");
}

TEST_CASE_FIXTURE(LintedTree, "wave64 and xnack are worked out from the code") {
  const std::string masks = "v_cmp_eq_u32 vcc, v0, v1\nv_cndmask_b32 v0, v1, v2, vcc\n";
  CHECK(lint_text("s_delay_alu 0\n" + masks) == "gfx1100 wave64 code: guessed-target");
  CHECK(lint("k.s --target gfx1100") == "gfx1100 wave64 option: guessed-target");
  CHECK(lint("k.s --target gfx1100 --wave 32") == "gfx1100 wave32 option: 2:wrong-wave-size 3:wrong-wave-size");
  const std::string kernel =
      "k:\ns_endpgm\n.rodata\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr 8\n"
      ".amdhsa_reserve_xnack_mask 0\n.end_amdhsa_kernel\n";
  CHECK(lint_text(kernel, "gfx906.s") == "gfx906:xnack- wave64 name: guessed-target");
  CHECK(lint_text(fix_of(0) + kernel) == "gfx906:xnack- wave64 comment:");
}

TEST_CASE_FIXTURE(LintedTree, "a guess draws only what holds on every chip that fits") {
  // gfx942 cuts this offset short, and gfx12 has room for it.
  const std::string offset = "buffer_load_dword v0, off, s[0:3], s4 offset:4100\n";
  CHECK(lint_text(offset) == "gfx942 wave64 code: guessed-target");
  CHECK(lint_text(offset + "v_accvgpr_read_b32 v2, a0\n") == "gfx942 wave64 code: guessed-target 1:truncated-value");
  CHECK(lint_text("v_mvo_b32 v0, v1\ns_mov_b32 s0, v1\n").ends_with("1:unknown-instruction 2:wrong-operand-kind"));
  CHECK(status == 1);
  CHECK(lint_text("v_accvgpr_read_b32 v2, a0\ns_delay_alu 0\n").ends_with("unknown-target"));
  CHECK(status == 2);
  CHECK(lint_text("// gfxasm: off[truncated-value]\ns_endpgm\n").ends_with(": guessed-target"));
  CHECK(run({built_program("gfxasm"), "assemble", path("k.s"), "-o", path("k.o")}).status == 2);
}

TEST_CASE_FIXTURE(LintedTree, "code that llvm-mc takes for some target gets no error without one") {
  const std::vector<std::string> lines{"v_add_u32 v0, v1, v2",
                                       "v_add_u32 v0, vcc, v1, v2",
                                       "v_add_nc_u32 v0, v1, v2",
                                       "v_mul_f64 v[0:1], v[2:3], v[5:6]",
                                       "v_cmp_eq_u32 vcc, v0, v1",
                                       "v_cmp_eq_u32 vcc_lo, v0, v1",
                                       "global_load_dword v9, v[2:3], off glc",
                                       "global_load_dword v9, v[2:3], off sc0",
                                       "s_waitcnt vmcnt(40)",
                                       "v_mov_b32 v0, v1 row_bcast:15",
                                       "v_add3_u32 v0, s1, s2, v3",
                                       "v_dot2_f32_f16 v0, v1, v2, v3",
                                       "s_barrier",
                                       "v_mad_mix_f32 v0, v1, v2, v3",
                                       "s_mov_b32 s104, 0",
                                       "v_mov_b32_sdwa v0, s1",
                                       "s_mov_b32 ttmp14, 0"};
  std::mt19937 random(9);
  for (const char* const chip : {"gfx700", "gfx803", "gfx900", "gfx908", "gfx90a", "gfx942", "gfx1012", "gfx1201"}) {
    const isa::Target target = target_named(chip, random() % 2 == 0 ? 64 : 0);
    const std::vector<OracleLine> encoded = llvm_mc_encode(target, lines);
    std::string text = "s_nop 0\n";
    for (size_t index = 0; index < lines.size(); ++index) {
      if (!encoded[index].bytes.empty() && random() % 4 != 0) text += lines[index] + "\n";
    }
    INFO(chip, "\n", text);
    CHECK(lint_text(text).ends_with("code: guessed-target"));
    const isa::Target guess = target_named(report["target"].get<std::string>(), report["wave"]);
    CHECK(llvm_mc_object(guess, path("k.s")).has_value());
  }
}

TEST_CASE_FIXTURE(LintedTree,
                  "symbols that choose branches are listed once and the file is checked with likely values") {
  const std::string text =
      ".ifndef VERSION\n.error \"give it\"\n.end\n.endif\n.if VERSION != 4 && VERSION != 5\n.error \"no\"\n"
      ".endif\n.if BYPASS\n.error \"unsupported\"\n.endif\n" +
      for_gfx950 + "v_mov_b32 v[1+1]\n";
  CHECK(lint_text(text) == "gfx950 wave64 code: guessed-target missing-define 13:operand-count");
  CHECK(status == 2);
  const std::string fix = fix_of(1);
  CHECK(fix == "// gfxasm: define=VERSION=5 define=BYPASS=0\n");
  CHECK(lint("k.s --target gfx950 --ignore undefined-symbol") ==
        "gfx950 wave64 option: 1:undefined-symbol 13:operand-count");
  CHECK(lint_text(fix + text) == "gfx950 wave64 code: guessed-target 14:operand-count");
}

TEST_CASE_FIXTURE(LintedTree, "missing numbers give no cascade and misspelt names stay errors") {
  const std::string target = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\n";
  CHECK(lint_text(target + "size = width * height\n.rept size\nv_mul_f64 v[0:1], v[base:base+1], 2.0\n.endr\n"
                           ".if size < 16\n.error \"small\"\n.endif\nv_mvo_b32 v0, v1\n") ==
        "gfx942 wave64 directive: missing-define 9:unknown-instruction");
  CHECK(fix_of(0) == "// gfxasm: define=width=1 define=height=1 define=base=1\n");
  CHECK(lint_text(target + "v_mov_b32 v[FIRST], 0\nv_mov_b32 v[LAST], 0\n").ends_with("directive: missing-define"));
  CHECK(lint_text(target + "count = 2\n.if cuont\n.endif\n").ends_with("directive: 3:undefined-symbol"));
  CHECK(lint_text(target + "v_mov_b32 v[sum], 0\n").ends_with("directive: 2:undefined-symbol"));
}

TEST_CASE_FIXTURE(LintedTree, "an include in a folder above is found and named") {
  write("p/common.inc", ".include \"near.inc\"\n");
  write("p/near.inc", ".error \"the wrong one\"\n");
  write("p/a/b/near.inc", "sum = 4\n");
  const std::string text =
      ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\n.include \"common.inc\"\nv_mov_b32 v[sum], 0\n";
  CHECK(lint_text(text, "p/a/b/k.s") == "gfx942 wave64 directive: guessed-include");
  CHECK(fix_of(0) == "// gfxasm: include=../..\n");
  write("p/a/.git", "");
  CHECK(lint("p/a/b/k.s").ends_with("2:missing-include"));
}

TEST_CASE_FIXTURE(LintedTree, "a fragment is checked through a file that includes it") {
  const std::string part = "v_mul_f64 v[0:1], v[base:base+1], 2.0\n";
  write("even.s", "// gfxasm: target=gfx90a\nbase = 2\n.include \"inc/outer.inc\"\nv_mvo_b32 v0, v1\n");
  write("inc/outer.inc", ".include \"part.inc\"\n");
  write("odd.s", "// gfxasm: target=gfx942\nbase = 3\n.include \"inc/part.inc\"\n");
  CHECK(lint_text(part, "inc/part.inc") == "gfx90a wave64 comment: guessed-includer");
  CHECK(report["path"] == "inc/part.inc");
  CHECK(status == 0);
  CHECK(lint_text("// gfxasm: includer=../odd.s\n" + part, "inc/part.inc") ==
        "gfx942 wave64 comment: 2:misaligned-register");
  CHECK(lint_text("// gfxasm: includer=none\n" + part, "inc/part.inc").ends_with("guessed-target fragment"));
  CHECK(lint_text("// gfxasm: includer=../gone.s\n" + part, "inc/part.inc") == "none: 1:invalid-settings");
  write("main.s", ".if .amdgcn.gfx_generation_number == 8\nbase = 2\n.include \"body.s\"\n.endif\n");
  CHECK(lint_text(part, "body.s") == "gfx803 wave64 code: guessed-target guessed-includer");
}

TEST_CASE_FIXTURE(LintedTree, "a fragment is not clean if an error of its includer hides its own") {
  write("k.s", "// gfxasm: target=gfx90a\n.include \"gone.inc\"\n.include \"part.inc\"\n");
  CHECK(contains(lint_text("v_bogus v0\n", "part.inc"), "missing-include"));
  CHECK(status == 2);
}

TEST_CASE_FIXTURE(LintedTree, "doctor says what was chosen and why") {
  write("gfxasm.toml", "\ndefine = { N = 4 }\n");
  write("k.s", for_gfx11);
  const Json json = output_of("doctor", "k.s");
  CHECK(json["target"] == "gfx1100");
  CHECK(json["guess"] == true);
  CHECK(std::count(json["fits"].begin(), json["fits"].end(), "gfx1201") == 1);
  CHECK(json["timings"]["assemblerRuns"] == 1);
  const Outcome text = run({built_program("gfxasm"), "doctor", "k.s"}, {.folder = folder()});
  CHECK(contains(text.output, "target    gfx1100, a guess: its instructions are those of gfx11"));
  CHECK(contains(text.output, "define    N=4: the settings file gives it (gfxasm.toml:2)"));
  CHECK(run({built_program("gfxasm"), "doctor", path("gone.s")}).status == 2);
}

TEST_CASE_FIXTURE(LintedTree, "a file that runs into a limit is not tried on every chip") {
  CHECK(lint_text("s_nop 0\n.fill 1000000000, 4, 0\n").ends_with("2:limit-exceeded"));
  CHECK(output_of("doctor", "k.s")["timings"]["assemblerRuns"] == 1);
}

struct Editor : Scratch, LspClient {
  Editor() { initialize({}, {}, folder()); }

  Json command(const std::string& name, const std::string& uri, Json argument = Json::object()) {
    argument["textDocument"] = {{"uri", uri}};
    return request("workspace/executeCommand", {{"command", name}, {"arguments", Json::array({argument})}});
  }

  /// The rules of the errors in the next push.
  std::string errors(const std::string& uri) {
    std::vector<std::string> rules;
    for (const Json& each : diagnostics(uri)) {
      if (each["severity"] == 1) rules.push_back(each["code"]);
    }
    return joined(rules, " ");
  }
};

TEST_CASE_FIXTURE(Editor, "a slip in an edit does not change the guess") {
  const std::string uri = file_uri(path("k.s"));
  open(uri, "s_delay_alu 0\ns_endpgm\n");
  CHECK(errors(uri).empty());
  replace(uri, "s_delay_alu", "s_dealy_alu");
  CHECK(errors(uri) == "unknown-instruction");
  CHECK(command("gfxasm.status", uri)["target"] == "gfx1100");
  change(uri, "s_delay_alu 0\nv_accvgpr_read_b32 v2, a0\n");
  CHECK(errors(uri) == "unsupported-instruction");
  change(uri, for_gfx950);
  CHECK(errors(uri).empty());
  CHECK(command("gfxasm.status", uri)["target"] == "gfx950");
}

TEST_CASE_FIXTURE(Editor, "an open fragment follows the includer that is found or chosen") {
  const std::string target = "// gfxasm: target=gfx942\n";
  const std::string even = file_uri(write("even.s", target + "base = 2\n.include \"part.inc\"\n"));
  const std::string odd = file_uri(write("odd.s", target + "base = 3\n.include \"part.inc\"\n"));
  const std::string part = file_uri(write("part.inc", ""));
  open(part, "v_mul_f64 v[0:1], v[base:base+1], 2.0\n");
  CHECK(errors(part).empty());
  CHECK(contains(request("textDocument/hover", at(part, "base")).dump(), "v[2:3]"));
  CHECK(command("gfxasm.status", part)["checkedThrough"] == even);
  CHECK(command("gfxasm.includers", part) == Json{{"current", even}, {"chosen", nullptr}, {"includers", {even, odd}}});
  CHECK(command("gfxasm.setIncluder", part, {{"includer", odd}})["current"] == odd);
  CHECK(errors(part) == "misaligned-register");
  write("odd.s", target + "base = 40\n.include \"part.inc\"\n");
  notify("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
  CHECK(errors(part).empty());
  CHECK_THROWS(command("gfxasm.setIncluder", part, {{"includer", file_uri(path("gone.s"))}}));
  CHECK(command("gfxasm.setIncluder", part, {{"includer", nullptr}})["current"] == even);
}

TEST_CASE_FIXTURE(Editor, "an edit of an include or of the settings checks the open files again") {
  const std::string kernel = file_uri(path("k.s"));
  const std::string header = file_uri(write("h.inc", "base = 2\n"));
  write("compile_commands.json", R"([{"directory": ".", "file": "k.s", "arguments": ["clang", "-mcpu=gfx942"]}])");
  open(kernel, ".include \"h.inc\"\nv_mul_f64 v[0:1], v[base:base+1], 2.0\n");
  CHECK(errors(kernel).empty());
  open(header, "base = 3\n");
  CHECK(errors(kernel) == "misaligned-register");
  write("compile_commands.json", R"([{"directory": ".", "file": "k.s", "command": "clang -mcpu=gfx908"}])");
  notify("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
  CHECK(errors(kernel).empty());
  write("gfxasm.toml", "target = 'gfx90a'\n");
  CHECK(errors(kernel) == "misaligned-register");
}

}  // namespace
}  // namespace gfxasm::test::lint_inference
