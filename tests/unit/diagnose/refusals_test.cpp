#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "support/check.h"
#include "support/paths.h"
#include "support/scratch.h"

namespace gfxasm::test::diagnose_refusals {
namespace {

std::vector<Diagnostic> errors_in(std::string_view target, std::string_view source, int wave_size = 0) {
  std::vector<Diagnostic> errors = analyse(target, source, {.wave_size = wave_size}).diagnostics;
  std::erase_if(errors, [](const Diagnostic& each) { return each.severity != Severity::Error; });
  return errors;
}

std::string applied(const Fix& fix) {
  std::string text(fix.edits.at(0).place.file->text());
  for (auto edit = fix.edits.rbegin(); edit != fix.edits.rend(); ++edit)
    text.replace(edit->place.range.begin, edit->place.range.size(), edit->text);
  return text;
}

/// The source after each fix of its one error, with "safe: " in front where the fix is safe.
std::vector<std::string> fixes_of(std::string_view target, std::string_view source) {
  const std::vector<Diagnostic> errors = errors_in(target, source);
  REQUIRE(errors.size() == 1);
  std::vector<std::string> results;
  for (const Fix& fix : errors[0].fixes) {
    CHECK(errors_in(target, applied(fix)).empty());
    results.push_back((fix.safety == FixSafety::Safe ? "safe: " : "") + applied(fix));
  }
  return results;
}

using Texts = std::vector<std::string>;

/// `marked` has the part at fault between backquotes, and may use `tmp`, which is 5.
void check_cause(std::string_view target, std::string_view marked, std::string_view rule, std::string_view message) {
  INFO(std::string(marked));
  std::string source = formatted(".set tmp, 5\n{}\n", marked);
  const TextRange place = TextRange::between(source.find('`'), source.rfind('`') - 1);
  std::erase(source, '`');
  const std::vector<Diagnostic> errors = errors_in(target, source);
  REQUIRE(errors.size() == 1);
  INFO(errors[0].message, " at ", std::string(errors[0].place.text()));
  CHECK(errors[0].rule == std::string(rule));
  CHECK(errors[0].place.range == place);
  CHECK(contains(errors[0].message, message));
}

}  // namespace

TEST_CASE("each refused instruction among the shared mistakes is named on its line") {
  const std::string cases = read_file(source_path("tests/cases/mistakes.jsonl"));
  size_t tried = 0;
  for (const std::string_view line : split(cases, "\n")) {
    const nlohmann::json entry = nlohmann::json::parse(line);
    if (entry["kind"] != "rejected") continue;
    const std::string target = entry["target"];
    const Analysis analysis = analyse(target, entry["bad"].get<std::string>(), {.wave_size = entry["wave"]});
    if (analysis.program->faults.at(0).kind != FaultKind::Instruction) continue;
    ++tried;
    CAPTURE(entry["id"].get<std::string>());
    const std::vector<Diagnostic> errors = errors_in(target, entry["bad"].get<std::string>(), entry["wave"]);
    REQUIRE(errors.size() == 1);
    CAPTURE(errors[0].message);
    CHECK(errors[0].place.file->line_of(errors[0].place.range.begin) + 1 == entry["line"]);
    CHECK(errors[0].rule != "invalid-operand");
    for (const std::string words : entry["must_mention"]) {
      const auto is_mentioned = [&](std::string_view word) { return contains(lower_case(errors[0].message), word); };
      CHECK_MESSAGE(std::ranges::any_of(split(words, "|"), is_mentioned), words);
    }
    for (const Fix& fix : errors[0].fixes) CHECK(errors_in(target, applied(fix), entry["wave"]).empty());
  }
  CHECK(tried >= 30);
}

TEST_CASE("a modifier that is not to be had says where it is and what replaces it") {
  for (const char* const target : {"gfx700", "gfx803"})
    check_cause(target, "v_alignbit_b32 v5, v1, v2, v3 `op_sel:[1,1]`", "unsupported-modifier", "it is on gfx9");
  check_cause("gfx942", "global_load_dword v2, v[0:1], off `slc`", "unsupported-modifier", "use 'nt'");
  check_cause("gfx1201", "global_load_b32 v2, v[0:1], off `glc` dlc", "unsupported-modifier", "scope:SCOPE_DEV");
  check_cause("gfx803", "flat_load_dword v0, v[0:1] `op_sel:[1]`", "unsupported-modifier", "op_sel");
  check_cause("gfx900", "ds_read2_b32 v[0:1], v2 `offset:4`", "unsupported-modifier", "takes no 'offset'");
  check_cause("gfx900", "v_pk_add_f16 v0, `-v1`, v2", "unsupported-modifier", "neg_lo");
  check_cause("gfx900", "ds_write_b32 v0, v1 `ofset`:16", "unknown-modifier", "did you mean 'offset'");
}

TEST_CASE("modifiers that are repeated or out of order or missing are told apart") {
  check_cause("gfx900", "global_load_dword v2, v[0:1], off glc `glc`", "conflicting-modifiers", "twice");
  check_cause("gfx900", "v_add_f32 v0, v1, v2 row_shl:1 `row_shr:1`", "conflicting-modifiers", "'row_shl:1'");
  check_cause("gfx1201", "global_load_b32 v2, v[0:1], off `th:TH_LOAD_BYPASS`", "conflicting-modifiers", "SCOPE_SYS");
  check_cause("gfx900", "v_add_f32 v0, v1, v2 mul:2 `clamp`", "misplaced-modifier", "before 'mul'");
  check_cause("gfx900", "buffer_load_dword v1, `v0`, s[4:7], 0", "missing-modifier", "'offen'");
  check_cause("gfx1201", "global_atomic_add_u32 `v3`, v[0:1], v2, off", "missing-modifier", "TH_ATOMIC_RETURN");
  check_cause("gfx900", "`v_add_f32_dpp` v0, v1, v2", "missing-modifier", "DPP control");
}

TEST_CASE("a wrong value comes with the values that are allowed") {
  check_cause("gfx900", "ds_read_b32 v0, v2 `offset:tmp*20000`", "invalid-value", "(100000) is out of range");
  check_cause("gfx900", "v_add_f32 v0, v1, v2 `mul:3`", "invalid-value", "1, 2 or 4");
  check_cause("gfx900", "v_add_f32 v0, v1, v2 quad_perm:[0,1,2,`4`]", "invalid-value", "0 to 3");
  check_cause("gfx900", "v_pk_add_f16 v0, v1, v2 `op_sel:[1,0,0,0,0]`", "invalid-value", "2 entries (src0, src1)");
  check_cause("gfx1201", "v_wmma_i32_16x16x16_iu8 v[0:7], v[8:9], v[16:17], v[0:7] neg_lo:[1,0,`1`]", "invalid-value",
              "does not apply to src2");
  check_cause("gfx1201", "global_store_b32 v[0:1], v2, off `th:TH_LOAD_NT`", "invalid-value", "'TH_STORE_NT'");
  check_cause("gfx1250", "v_pk_add_f32 v[0:1], `s[2:3]`, v[6:7]", "invalid-value", "must both be 0 for src0");
  check_cause("gfx900", "s_waitcnt vmcnt(`64`)", "invalid-value", "0 to 63");
  check_cause("gfx900", "s_getreg_b32 s0, hwreg(`HW_REG_MDOE`)", "invalid-value", "'HW_REG_MODE'");
  check_cause("gfx900", "s_movk_i32 s0, `0x10000`", "invalid-value", "65535");
}

TEST_CASE("a wrong register is named with the value behind its alias") {
  check_cause("gfx942", "v_mul_f64 v[0:1], v[2:3], `v[tmp:tmp+1]`", "misaligned-register", "(v[5:6])");
  check_cause("gfx1250", "v_pk_fma_f32 v[0:1], v[0:1], s[2:3], `v[7:8]` op_sel_hi:[1,0,1]", "misaligned-register",
              "even");
  // On gfx1250 a tuple may run past v255, so that is not the cause.
  check_cause("gfx1250", "v_mul_f64 `v[255:256]`, v[0:1], v[2:3]", "misaligned-register", "even");
  check_cause("gfx1250", "global_load_b128 v[254:257], `s[0:1]`, off", "wrong-operand-kind", "VGPR");
  check_cause("gfx900", "s_load_dwordx4 `s[2:5]`, s[0:1], 0", "misaligned-register", "multiple of 4");
  check_cause("gfx900", "global_load_dwordx2 `v[tmp:tmp+2]`, v[2:3], off", "wrong-register-width", "2 VGPRs");
  check_cause("gfx900", "global_load_dword v0, `v[2:3]`, s[0:1]", "wrong-register-width", "with 's[0:1]' as saddr");
  check_cause("gfx900", "image_load `v[0:2]`, v4, s[0:7] dmask:0xf", "wrong-register-width", "takes 4 VGPRs");
  check_cause("gfx1100", "v_add_f16 v0.l, `v1`, v2.l", "wrong-register-width", "16-bit half");
  check_cause("gfx900", "s_mov_b32 `s[tmp+97]`, 0", "register-out-of-range", "(s102) is past s101");
  check_cause("gfx900", "s_mov_b32 s0, `v1`", "wrong-operand-kind", "is a VGPR");
  check_cause("gfx900", "v_mov_b32 `tmp`, 0", "wrong-operand-kind", "'v[tmp]'");
  check_cause("gfx900", "s_mov_b32 s0, `null`", "wrong-operand-kind", "gfx900 has no register 'null'");
  check_cause("gfx900", "global_store_dword `v2, v[0:1]`, off", "swapped-operands", "vaddr before vdata");
}

TEST_CASE("the limits of an encoding are named") {
  check_cause("gfx900", "v_div_fmas_f32 v0, `s1`, v2, v3", "constant-bus-limit", "VCC, which it reads implicitly");
  check_cause("gfx1030", "v_fma_f32 v0, s1, s2, `s3`", "constant-bus-limit", "carries 2");
  check_cause("gfx1030", "v_lshlrev_b64 v[0:1], s0, `s[2:3]`", "constant-bus-limit", "64-bit shift");
  check_cause("gfx900", "buffer_load_dword v1, v0, s[4:7], `100` offen", "unsupported-literal", "-16 to 64");
  check_cause("gfx900", "v_add_f32_e32 v0, v1, `s2`", "wrong-encoding-suffix", "'_e64' can");
  check_cause("gfx900", "v_fma_f32`_e32` v0, v1, v2, v3", "wrong-encoding-suffix", "no '_e32' encoding");
  check_cause("gfx700", "v_add_co_u32`_e32` v0, vcc, s2, v4", "wrong-encoding-suffix", "only without");
  check_cause("gfx900", "v_cndmask_b32 v0, v1, v2, `vcc_lo`", "wrong-wave-size", "only wave64");
  check_cause("gfx1100", "v_wmma_f32_16x16x16_f16 `v[0:3]`, v[8:15], v[16:23], v[0:3]", "wrong-wave-size",
              "for wave64");
  check_cause("gfx1100", "v_dual_mul_f32 v0, v4, v2 :: v_dual_add_f32 `v2`, v9, v3", "register-conflict", "both even");
  check_cause("gfx942", "v_mfma_f32_32x32x2_f32 a[0:15], v0, v1, `a[2:17]`", "register-conflict", "overlaps");
}

TEST_CASE("missing operands and punctuation are named") {
  check_cause("gfx900", "`global_load_dword` v0, v[2:3]", "operand-count", "saddr is missing");
  check_cause("gfx900", "v_mov_b32 v0, v1, `v2`", "operand-count", "takes 2 operands (vdst, src0), but has 3");
  check_cause("gfx900", "v_mov_b32 v`[`0, v1", "invalid-syntax", "never closed");
  check_cause("gfx900", "ds_read_b32 v0, v1 `offset`=4", "invalid-syntax", "colon");
  check_cause("gfx900", "s_load_dwordx2 `s[0-1]`, s[0:1], 0", "invalid-syntax", "'s[0:1]'");
}

TEST_CASE("the assembler's words stay where no cause is borne out") {
  check_cause("gfx900", "s_mov_b64 `[s0, s2]`, 0", "invalid-operand", "consecutive indices");
}

TEST_CASE("a misspelt macro is found whatever its arguments look like") {
  const std::string macro = ".macro load_tile reg, n=1\n  v_mov_b32 v[\\reg], \\n\n.endm\n";
  for (const std::string_view arguments : {"3", "reg=3, n=2"}) {
    CHECK(fixes_of("gfx942", formatted("{}load_tlie {}\n", macro, arguments)) ==
          Texts{formatted("{}load_tile {}\n", macro, arguments)});
  }
  CHECK(fixes_of("gfx942", macro + "load_tlie 300\n").empty());
  CHECK(contains(errors_in("gfx942", "load_tile 3\n" + macro).at(0).message, "not defined at this point"));
}

TEST_CASE("fixes keep aliases and comments and line ends") {
  CHECK(fixes_of("gfx942", "t = 4\nds_read_b128 v[t : t + 1], v0 // a\n").at(0) ==
        "t = 4\nds_read_b128 v[t : t + 3], v0 // a\n");
  CHECK(fixes_of("gfx942", "t = 5\nds_read_b64 v[t:t+1], v0\n") ==
        Texts{"t = 5\nds_read_b64 v[t+1:t+2], v0\n", "t = 5\nds_read_b64 v[t-1:t], v0\n"});
  CHECK(fixes_of("gfx942", "v_mov_b32 v0, v1, /* a */ v2 ; b\n") == Texts{"v_mov_b32 v0, v1 /* a */ ; b\n"});
  CHECK(fixes_of("gfx1201", "\ts_barrier ; b\r\n") ==
        Texts{"safe: \ts_barrier_signal -1\r\n\ts_barrier_wait -1 ; b\r\n"});
}

TEST_CASE("a fix is safe only if the meaning is plain") {
  CHECK(fixes_of("gfx942", "V_ADD_F32_E32 v0, v1, s2") == Texts{"safe: V_ADD_F32_e64 v0, v1, s2"});
  CHECK(fixes_of("gfx942", "global_load_b32 v0, v[0:1], off") == Texts{"safe: global_load_dword v0, v[0:1], off"});
  CHECK(fixes_of("gfx1030", "v_mac_f32 v4, v1, v2") == Texts{"v_fmac_f32 v4, v1, v2"});
  CHECK(fixes_of("gfx942", "v_fma_f32 v0, s4, s5, v1").at(0) == "v_mov_b32 v0, s5\nv_fma_f32 v0, s4, v0, v1");
  CHECK(fixes_of("gfx942", "v_fma_f32 v0, s4, s5, v0").empty());
  CHECK(fixes_of("gfx942", "v_add_u32 v0, v0, 1000") == Texts{"v_add_u32 v0, 1000, v0"});
  CHECK(fixes_of("gfx942", "v_sub_u32 v0, v0, 1000").empty());
}

TEST_CASE("one fix mends every mistake of a line") {
  CHECK(fixes_of("gfx1201", "global_load_b32 v2, v[0:1], off glc dlc").at(0) ==
        "global_load_b32 v2, v[0:1], off scope:SCOPE_DEV");
  CHECK(fixes_of("gfx1030", "v_add_co_ci_u32 v0, vcc, v1, v2, vcc") ==
        Texts{"v_add_co_ci_u32 v0, vcc_lo, v1, v2, vcc_lo"});
}

TEST_CASE("a matrix format at odds with its tuple has both mends") {
  const std::string line =
      "v_wmma_f32_16x16x128_f8f6f4 v[32:39], v[0:{}], v[16:31], v[32:39] matrix_a_fmt:MATRIX_FMT_{}";
  const auto with = [&](int last, std::string_view format) { return formatted(fmt::runtime(line), last, format); };
  CHECK(fixes_of("gfx1250", with(15, "FP4")) == Texts{with(7, "FP4"), with(15, "FP8"), with(15, "BF8")});
}

TEST_CASE("an atomic without a destination is never offered the return bit") {
  const std::string atomic = "global_atomic_add_u32 v[2:3], v1, off";
  CHECK(fixes_of("gfx1200", atomic + " glc") == Texts{atomic});
  for (const char* const modifiers : {" sc0", " glc slc", " th:TH_ATOMIC_RETRUN"})
    CHECK(!contains(joined(fixes_of("gfx1200", atomic + modifiers), " "), "RETURN"));
  CHECK(fixes_of("gfx1200", "global_atomic_add_u32 v0, v[2:3], v1, off glc").at(0).ends_with("th:TH_ATOMIC_RETURN"));
  CHECK(fixes_of("gfx1200", "buffer_atomic_add_u32 v1, off, s[0:3], s4 glc").at(0).ends_with("th:TH_ATOMIC_RETURN"));
}

TEST_CASE("a result that is written implicitly is the operand too many") {
  for (const char* const mask : {"vcc", "vcc_lo", "exec_lo", "s0"}) {
    check_cause("gfx1100", formatted("v_cmpx_eq_u32 `{}`, v0, v1", mask), "operand-count", "too many");
    CHECK(fixes_of("gfx1100", formatted("v_cmpx_eq_u32 {}, v0, v1", mask)).at(0) == "v_cmpx_eq_u32 v0, v1");
  }
}

TEST_CASE("cache modifiers that belong together are replaced together") {
  const std::string load = "global_load_b32 v0, v[2:3], off";
  for (const char* const pair : {" sc0 sc1", " sc1 sc0"})
    CHECK(fixes_of("gfx1200", load + pair).at(0) == load + " scope:SCOPE_SYS");
  const std::string atomic = "global_atomic_add_u32 v0, v[2:3], v1, off";
  CHECK(fixes_of("gfx1200", atomic + " glc slc").at(0) == atomic + " th:TH_ATOMIC_NT_RETURN");
}

TEST_CASE("bare registers beside a 16-bit half get a suffix") {
  check_cause("gfx1100", "v_add_f16 v0.h, `v1`, v2", "wrong-register-width", "cannot be mixed");
  CHECK(fixes_of("gfx1100", "v_add_f16 v0.h, v1, v2").at(0) == "v_add_f16 v0.h, v1.l, v2.l");
  CHECK(fixes_of("gfx1100", "v_mul_f16 v0, v1.h, v2").at(0) == "v_mul_f16 v0.l, v1.h, v2.l");
  CHECK(fixes_of("gfx1100", "v_fma_f16 v0.h, v1, v2, v3").at(0) == "v_fma_f16 v0.h, v1.l, v2.l, v3.l");
}

TEST_CASE("the lone offset of a scalar load becomes its operand") {
  CHECK(fixes_of("gfx1100", "s_load_b32 s0, s[0:1] offset:4") == Texts{"s_load_b32 s0, s[0:1], 4"});
  CHECK(fixes_of("gfx900", "s_load_dword s0, s[0:1], offset:4") == Texts{"s_load_dword s0, s[0:1], 4"});
  CHECK(fixes_of("gfx1100", "s_load_b32 s0, s[0:1] glc offset:4") == Texts{"s_load_b32 s0, s[0:1], 4 glc"});
}

TEST_CASE("a float that the operand cannot hold is named") {
  for (const char* const target : {"gfx900", "gfx1100"})
    check_cause(target, "s_mov_b64 s[0:1], `1.5`", "invalid-value", "64-bit integer");
  check_cause("gfx900", "v_mov_b32 v0, `1e-50`", "invalid-value", "1.2e-38 to 3.4e38");
  check_cause("gfx1100", "v_add_f32 v0, `1e50`, v1", "invalid-value", "1.2e-38 to 3.4e38");
  check_cause("gfx1100", "v_pk_add_f16 v0, `1e10`, v1", "invalid-value", "65504");
}

TEST_CASE("a fix in a macro never writes one call's argument into the body") {
  const std::string macro = ".macro load r\n  ds_read_b64 v[\\r], v0 {}\n.endm\nload 4\n";
  CHECK(fixes_of("gfx942", formatted(fmt::runtime(macro), "")).size() == 1);
  CHECK(contains(fixes_of("gfx942", formatted(fmt::runtime(macro), "")).at(0), "ds_read_b32 v[\\r]"));
  CHECK(fixes_of("gfx942", ".macro m r\n  v_add_f64 v[\\r:\\r+1], 0, 0\n.endm\nm 2\nm 7\n").empty());
}

TEST_CASE("a thousand different expansions of one wrong line give one error and leave time for other lines") {
  const std::vector<Diagnostic> errors = errors_in(
      "gfx942", "n = 0\n.rept 1000\n  ds_read_b32 v0, v1 offset:n glc\n  n = n + 4\n.endr\ns_mov_b32 s0, v1\n");
  REQUIRE(errors.size() == 2);
  CHECK(errors[0].rule == "unsupported-modifier");
  CHECK(errors[0].count == 1000);
  CHECK(!errors[1].fixes.empty());
}

TEST_CASE("of ten thousand wrong lines those that are shown have their cause and fix") {
  std::string source;
  for (int line = 0; line < 10000; ++line)
    source += formatted("v_add_f64 v[{}:{}], v[2:3], {}\n", line % 100 * 2 + 1, line % 100 * 2 + 2,
                        formatted("v[0*{}:1]", line));
  const std::vector<Diagnostic> errors = errors_in("gfx942", source);
  CHECK(std::ranges::count_if(errors, [](const Diagnostic& each) {
          return each.rule == "misaligned-register" && !each.fixes.empty();
        }) == 500);
}

}  // namespace gfxasm::test::diagnose_refusals
