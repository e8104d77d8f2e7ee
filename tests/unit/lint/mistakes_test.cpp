// Mistakes that assemble, and refused statements other than instructions.
#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "support/check.h"
#include "support/clang_output.h"
#include "support/llvm_mc.h"
#include "support/paths.h"

namespace gfxasm::test::lint_mistakes {
namespace {

/// Without what the rules about flow say of these scraps of code.
std::vector<Diagnostic> mistakes_in(std::string_view target, std::string_view source, const Setup& setup = {}) {
  static const std::set<std::string> warnings{
      "truncated-value",  "dropped-literal", "repeated-counter",  "undefined-symbol", "misused-alias",
      "ignored-modifier", "late-definition", "misaligned-branch", "invalid-metadata", "illegal-matrix-format"};
  std::vector<Diagnostic> diagnostics = analyse(target, source, setup).diagnostics;
  std::erase_if(diagnostics, [](const Diagnostic& each) {
    return each.severity != Severity::Error && !warnings.contains(each.rule);
  });
  return diagnostics;
}

std::string summary_of(const std::vector<Diagnostic>& diagnostics) {
  std::string summary;
  for (const Diagnostic& each : diagnostics) summary += formatted("{}: {}\n", each.rule, each.message);
  return summary;
}

void check_quiet(std::string_view target, std::string_view source, const Setup& setup = {}) {
  INFO(std::string(source.substr(0, 600)));
  CHECK(summary_of(mistakes_in(target, source, setup)) == "");
}

std::string with_fix(std::string source, Fix fix) {
  std::ranges::sort(fix.edits, std::greater(), [](const Edit& edit) { return edit.place.range; });
  for (const Edit& edit : fix.edits) source.replace(edit.place.range.begin, edit.place.range.size(), edit.text);
  return source;
}

struct Mistake {
  std::string source;
  std::string underlined;
  std::string mention;
  /// A part of the source after the first fix. Empty if no fix may be offered.
  std::string mended;
};

void check_mistakes(std::string_view target, std::string_view rule, const std::vector<Mistake>& mistakes) {
  for (const Mistake& mistake : mistakes) {
    const std::vector<Diagnostic> diagnostics = mistakes_in(target, mistake.source);
    INFO(mistake.source, "\n", summary_of(diagnostics));
    CHECK(diagnostics.size() == 1);
    if (diagnostics.empty()) continue;
    const Diagnostic& found = diagnostics[0];
    CHECK(found.rule == std::string(rule));
    CHECK(std::string(found.place.text()) == mistake.underlined);
    CHECK(contains(found.message, mistake.mention));
    CHECK(found.fixes.empty() == mistake.mended.empty());
    for (const Fix& fix : found.fixes) check_quiet(target, with_fix(mistake.source, fix));
    if (!found.fixes.empty()) CHECK(contains(with_fix(mistake.source, found.fixes[0]), mistake.mended));
  }
}

std::vector<nlohmann::json> cases_in(const std::string& name) {
  std::ifstream file(source_path("tests/cases/" + name));
  std::vector<nlohmann::json> cases;
  for (std::string line; std::getline(file, line);) cases.push_back(nlohmann::json::parse(line));
  return cases;
}

std::string descriptor(std::string_view fields) {
  return formatted("k:\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n{}.end_amdhsa_kernel\n", fields);
}

std::string descriptor_with(std::string_view field) {
  return descriptor(
      formatted("  .amdhsa_next_free_vgpr 8\n  .amdhsa_next_free_sgpr 8\n  .amdhsa_accum_offset 4\n  {}\n", field));
}

std::string metadata_with(std::string_view from, std::string_view to) {
  std::string text = R"(.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: k
    .symbol: k.kd
    .kernarg_segment_size: 8
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 14
    .vgpr_count: 4
    .max_flat_workgroup_size: 256
    .args:
      - {.name: out, .size: 8, .offset: 0, .value_kind: by_value, .is_const: true}
...
.end_amdgpu_metadata
)";
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("the listed mistakes that assemble or are no refused instruction are named") {
  const std::vector<std::string_view> subjects{"undefined", "accum", "amdhsa", "metadata", "branch", "endm"};
  size_t count = 0;
  for (const nlohmann::json& each : cases_in("mistakes.jsonl")) {
    const std::string id = each["id"];
    const bool is_statement = std::ranges::any_of(subjects, [&](std::string_view word) { return contains(id, word); });
    if (each["kind"] != "silent" && (each["kind"] != "rejected" || !is_statement)) continue;
    ++count;
    const std::string target = each["target"];
    const Setup setup{.wave_size = each["wave"]};
    const std::vector<Diagnostic> found = mistakes_in(target, each["bad"].get<std::string>(), setup);
    INFO(id, "\n", summary_of(found));
    REQUIRE(found.size() == 1);
    CHECK(found[0].place.file->line_of(found[0].place.range.begin) + 1 == each["line"].get<unsigned>());
    CHECK(std::string(name_of(found[0].severity)) == each["severity"].get<std::string>());
    for (const std::string choices : each["must_mention"]) {
      CHECK(std::ranges::any_of(split(choices, "|"),
                                [&](std::string_view word) { return contains(lower_case(found[0].message), word); }));
    }
    check_quiet(target, each["good"].get<std::string>(), setup);
  }
  CHECK(count == 12);
}

TEST_CASE("each true mistake that LLVM passes in silence draws one warning") {
  size_t count = 0;
  for (const nlohmann::json& each : cases_in("rough-input.jsonl")) {
    if (each["llvm"] != "silent") continue;
    const std::string id = each["id"];
    const auto found = mistakes_in(each["target"].get<std::string>(), each["source"].get<std::string>());
    INFO(id, "\n", summary_of(found));
    const bool is_correct = id == "branch-number" || id == "fmaak-misdecoded";
    CHECK(found.size() == (is_correct ? 0 : 1));
    count += std::ranges::count(found, Severity::Warning, &Diagnostic::severity);
  }
  CHECK(count == 16);
}

TEST_CASE("clang's output has none of the mistakes that assemble") {
  for (const isa::Target& target : targets_of_each_generation())
    check_quiet(target.id(), clang_output(target), {.wave_size = target.wave_size});
}

TEST_CASE("a value is reported just when llvm-mc encodes it as a smaller one") {
  std::mt19937 random(4);
  const std::vector<std::pair<std::string, unsigned>> fields{{"buffer_store_dword v0, off, s[0:3], 0 offset:", 4096},
                                                             {"v_mov_b32 v0, v1 row_shl:1 bank_mask:", 16},
                                                             {"v_bitop3_b32 v0, v1, v2, v3 bitop3:", 256},
                                                             {"s_sleep ", 65536},
                                                             {"s_atc_probe_buffer ", 128}};
  for (const auto& [start, size] : fields) {
    const std::string end = start.starts_with("s_atc") ? ", s[0:3], 0" : "";
    std::vector<unsigned> values{size - 1, size};
    for (int index = 0; index < 10; ++index) values.push_back(random() % (size * 2));
    std::vector<std::string> lines;
    for (const unsigned value : values) {
      lines.push_back(formatted("{}{}{}", start, value, end));
      lines.push_back(formatted("{}{}{}", start, value % size, end));
    }
    const std::vector<OracleLine> encoded = llvm_mc_encode(target_named("gfx950"), lines);
    for (size_t index = 0; index < values.size(); ++index) {
      INFO(lines[2 * index]);
      REQUIRE(!encoded[2 * index].bytes.empty());
      CHECK(encoded[2 * index].bytes == encoded[2 * index + 1].bytes);
      CHECK(mistakes_in("gfx950", lines[2 * index]).size() == (values[index] >= size ? 1 : 0));
    }
  }
}

TEST_CASE("values that are cut") {
  check_mistakes("gfx942", "truncated-value",
                 {{"n = 1025\nbuffer_store_dword v0, off, s[0:3], 0 offset:n*4\n", "offset:n*4", "encoded as 4"},
                  {".macro m n\ns_sleep \\n\n.endm\nm 1\nm 65537\n", "65537", "16-bit"},
                  {"s_nop 65536\n", "65536", "0 to 65535"},
                  {"S_NOP 16\n", "16", "acts as 0"},
                  {"s_nop 2.0\n", "2.0", "float", "s_nop 2\n"},
                  {"bits = 64\nmask = (1 << bits) - 1\n", "bits", "shift by 64"},
                  {descriptor_with(".amdhsa_ieee_mode a") + "a = b + 1\nb = 1\n", "a", "comes to 2"}});
  check_mistakes("gfx1200", "truncated-value", {{"s_wait_loadcnt 64\n", "64", "acts as 0"}});
  check_quiet("gfx950", "s_waitcnt -1\nv_bitop3_b32 v0, v1, v2, v3 bitop3:~0xf0\ns_mov_b32 s0, 1 /* << 64 */ << 31\n");
  check_quiet("gfx1200", "s_barrier_wait -1\ns_wait_loadcnt 0xffff\ns_nop 16\n");
}

TEST_CASE("parts of an instruction that are lost") {
  check_mistakes("gfx1100", "dropped-literal", {{"v_fma_f32 v0, lit(1), lit(2), v1\n", "lit(2)", "reads 0x1"}});
  check_quiet("gfx1100", "v_fma_f32 v0, lit(1.0), lit(1.0), v1\nv_add_f64 v[0:1], lit(1.0), v[0:1]\n");
  check_mistakes(
      "gfx1100", "repeated-counter",
      {{"s_waitcnt vmcnt(0) & lgkmcnt(0) & vmcnt(3)\n", "vmcnt(3)", "vmcnt(0) is lost", "lgkmcnt(0)\n"},
       {"s_delay_alu instid0(VALU_DEP_1) | instid0(VALU_DEP_2)\n", "instid0(VALU_DEP_2)", "mixed", "_1)\n"}});
  check_mistakes("gfx1100", "ignored-modifier",
                 {{"v_pk_add_f16 v0, v1, v2 op_sel:[0,0,1]\n", "1", "entry 3", "[0,0,0]"},
                  {"v_mul_lo_u16 v0.h, s0, v1.l op_sel:[0,0,0]\n", "0", "v0.h", "[0,0,1]"}});
  check_quiet("gfx1100", "v_pk_add_f16 v0, v1, v2 op_sel:[1,1,0] op_sel_hi:[1,1,1]\n");
}

TEST_CASE("matrix and scale formats") {
  const std::string fp4 =
      "v_wmma_scale_f32_16x16x128_f8f6f4 v[32:39], v[0:7], v[16:23], v[32:39], v40, v41 matrix_a_fmt:4 "
      "matrix_b_fmt:MATRIX_FMT_FP4 matrix_a_scale_fmt:MATRIX_SCALE_FMT_E4M3 matrix_b_scale_fmt:";
  check_mistakes("gfx1250", "illegal-matrix-format",
                 {{fp4 + "1\n", "matrix_b_scale_fmt:1", "same scale", "b_scale_fmt:MATRIX_SCALE_FMT_E4M3"}});
  check_quiet("gfx1250", fp4 + "2\n");
  check_mistakes("gfx950", "illegal-matrix-format",
                 {{"v_mfma_f32_16x16x128_f8f6f4 v[0:3], v[4:11], v[12:19], v[0:3] cbsz:5\n", "cbsz:5", "0 to 4"}});
}

TEST_CASE("undefined names") {
  check_mistakes("gfx942", "undefined-symbol",
                 {{"s_mov_b32 s0, vcc_low\n", "vcc_low", "relocation", "vcc_lo\n"},
                  {"v_mov_b32 V0, v1\n", "V0", "'v0'", "v0, v1"},
                  {"tile = 4\n.long tiel\n", "tiel", "'tile'", ".long tile"},
                  {"base = 4\nnext = bsae + 1\nv_mov_b32 v[next], 0\ns_nop next\n", "bsae", "'base'", "= base + 1"},
                  {"pad_w = 1\n.ifdef pad_h\n.endif\n.if pad_h\n.endif\n", "pad_h", "-D"},
                  {"count = 2\n.if cuont\n.endif\n", "cuont", "'count'", ".if count"},
                  {".set tmp, 4\n.set tmp, UNDEF\nv_mov_b32 v[tmp], 0\n", "tmp", "retired"},
                  {".set tmp, 4\n.set tmp, UNDEF\nv_mov_b32 v0, tmp\n", "tmp", "retired"},
                  {".set tmp, 4\n.set tmp, 0x7fffffff\nv_mov_b32 v[tmp], 0\n", "tmp", "retired"}});
  check_quiet("gfx942",
              ".extern a\ns_mov_b32 s0, a\ns_add_u32 s0, s0, b@rel32@lo+4\n.quad c\n.set d, 1\n.set d, UNDEF\n");
  check_quiet("gfx942", "s_mov_b32 s0, from_the_includer\n", {.name = "part.inc"});
  check_quiet("gfx942", "s_mov_b32 s0, n-4\ns_mov_b32 s0, end-.\nend:\nn = 4\n");
}

TEST_CASE("register aliases") {
  const std::string uses = "sum = 4\nv_mov_b32 v[sum], 0\nv_add_f64 v[sum:sum+1], v[sum:sum+1], 0\n";
  check_mistakes("gfx942", "misused-alias",
                 {{uses + "v_mov_b32 v0, sum+1\n", "sum", "number 4", "v0, v[sum+1]"},
                  {uses + "v_mov_b32 v0, s[sum]\n", "sum", "picks s4", "v0, v[sum]"},
                  {"sgprN = 4\ns_mov_b32 s[sgprN], 0\ns_add_u32 s0, sgprN, 1\n", "sgprN", "SGPR", "s[sgprN], 1"}});
  check_quiet("gfx942", uses + "s_mov_b32 m0, sum\n");
  check_quiet("gfx942", uses + "s_movk_i32 s0, sum\n");
  check_quiet("gfx942", uses + "v_mov_b32 v0, sum\nv_mov_b32 v1, sum*4\n");
  check_quiet("gfx942", "i = 0\n.rept 8\nv_mov_b32 v[i], i\ni = i + 1\n.endr\n");
}

TEST_CASE("pasted characters are named and mended in any statement") {
  check_mistakes("gfx942", "invalid-character",
                 {{"n = 1\ns_add_u32\u00a0s0, n, \u22121 // \u2212\n", "\u00a0", "no-break", "u32 s0, n, -1 // \u2212"},
                  {".set n, \u20131\n", "\u2013", "dash", "-1"},
                  {".ascii \u201chi\u201d\n", "\u201c", "smart quote", "\"hi\""},
                  {"s_mov_b32 s0\uff0c 1\n", "\uff0c", "full-width", "s0, 1"},
                  {".macro m x\ns_mov_b32 s0, \\x\n.endm\nm \u22121\n", "\u2212", "minus", "m -1"},
                  {descriptor_with(".amdhsa_ieee_mode\u00a00"), "\u00a0", "no-break", "mode 0"}});
  check_quiet("gfx942", ".ascii \"\u2212\" // \u00e9\n");
}

TEST_CASE("labels and directives") {
  const std::string spin = ".macro spin\nagain:\n  s_cbranch_scc1 again\n.endm\nspin\nspin\nspin\n";
  check_mistakes("gfx942", "duplicate-definition",
                 {{spin, "again", "\\@", "again_\\@:\n  s_cbranch_scc1 again_\\@\n"},
                  {spin + "s_branch again\n", "again", "each call of 'spin'"},
                  {".rept 2\nagain:\n.endr\n", "again", "numeric label"},
                  {"a:\na: s_nop 0\n", "a", "already defined"}});
  check_mistakes("gfx942", "unknown-directive",
                 {{".glob k\n", ".glob", "'.globl'", ".globl k"},
                  {".macro .alloc n\n.endm\n.aloc 1\n", ".aloc", "'.alloc'", ".alloc 1"},
                  {".amdhsa_ieee_mode 0\n", ".amdhsa_ieee_mode", "must stand between"}});
  check_mistakes("gfx942", "misaligned-branch", {{"s_branch 1f\n.short 0\n1:\n", "1f", "byte 6"}});
}

TEST_CASE("a far branch becomes a long jump") {
  const std::string gap = ".fill 40000, 4, 0xbf800000\n";
  check_mistakes("gfx1250", "branch-out-of-range",
                 {{"top:\r\n" + gap + "\ts_cbranch_execz top\r\n", "top", "40001 dwords (160004 bytes) back",
                   "\ts_cbranch_execnz .Lfar_27100\r\n\ts_add_pc_i64 top-.Lfar_27100\r\n\t.Lfar_27100:\r\n"}});
  const std::string kernel = "s_mov_b64 s[0:1], s[2:3]\ns_branch end\n" + gap + "end:\n" +
                             descriptor(".amdhsa_next_free_vgpr 1\n.amdhsa_next_free_sgpr 4\n");
  check_mistakes("gfx900", "branch-out-of-range",
                 {{kernel, "end", "40000 dwords", "s_setpc_b64 s[4:5]\n.fill"},
                  {kernel, "end", "32767", ".amdhsa_next_free_sgpr 6\n"}});
}

TEST_CASE("descriptor fields") {
  check_mistakes(
      "gfx942", "invalid-descriptor",
      {{descriptor_with(".amdhsa_ieee_mod 0"), ".amdhsa_ieee_mod", "'.amdhsa_ieee_mode'", "mode 0"},
       {descriptor_with(".amdhsa_ieee_mode 2"), "2", "from 0 to 1"},
       {descriptor_with(".amdhsa_wavefront_size32 0"), ".amdhsa_wavefront_size32", "gfx10", "offset 4\n.end"},
       {descriptor_with(".amdhsa_next_free_vgpr 9"), ".amdhsa_next_free_vgpr", "twice", "offset 4\n.end"},
       {descriptor(".amdhsa_next_free_vgpr 8\n.amdhsa_accum_offset 16\n.amdhsa_next_free_sgpr 8\n"), "16", "at most 8"},
       {descriptor(""), ".end_amdhsa_kernel", "'.amdhsa_next_free_sgpr' and", ".amdhsa_accum_offset 4\n.end"}});
  CHECK(mistakes_in("gfx942", descriptor_with(".amdhsa_ieee_mod 0\n.amdhsa_dx10_clamp 3\n.amdhsa_tg_split 1")).size() ==
        2);
}

TEST_CASE("metadata keys") {
  check_quiet("gfx942", metadata_with(".name: k", ".name: k\n    .own_key: [1, a]"));
  check_mistakes(
      "gfx942", "invalid-metadata",
      {{metadata_with("    .sgpr_count: 14\n", ""), ".name", "kernel 'k' lacks the required key '.sgpr_count'"},
       {metadata_with(" .offset: 0,", ""), ".name", "argument 'out' lacks"},
       {metadata_with(".sgpr_count", ".sgpr_cnt"), ".sgpr_cnt", "'.sgpr_count'", ".sgpr_count: 14"},
       {metadata_with(".is_const", ".is_cosnt"), ".is_cosnt", "ignored", ".is_const"},
       {metadata_with("256", "THREADS"), "THREADS", "integer"},
       {metadata_with("true", "maybe"), "maybe", "true or false"},
       {metadata_with("name: out", "name: 12"), "12", "a number", "!str 12"},
       {metadata_with("[1, 2]", "[1]"), "amdhsa.version", "2 entries"},
       {metadata_with(".size: 8", ".size: 8, .size: 4"), ".size", "twice"}});
}

}  // namespace gfxasm::test::lint_mistakes
