#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/format.h"
#include "rules/lint_run.h"
#include "rules/wait_state_findings.h"

namespace gfxasm::test::rules_wait_states {
namespace {

const std::string mfma = "v_mfma_f32_32x32x4_2b_f16 v[0:31], v[40:41], v[42:43], 0\n";
const std::string trans = "v_exp_f32 v1, v0\n";
const std::string use = "v_mov_b32 v2, v1\n";

/// "2w 5i" for a warning on line 2 and an info on line 5.
std::string gap_lines(std::string_view target, const std::string& source, const Setup& setup = {}) {
  const Analysis analysis = analyse(target, source, setup);
  std::vector<std::string> found;
  for (const Diagnostic& each : analysis.diagnostics) {
    if (each.severity != Severity::Error && each.rule != "missing-wait-states") continue;
    found.push_back(formatted("{}{}", each.place.file->line_of(each.place.range.begin) + 1, name_of(each.severity)[0]));
  }
  return joined(found, " ");
}

void check_filled(std::string_view target, const std::string& source, const std::string& expected,
                  const Setup& setup = {}) {
  CHECK(with_gaps_filled(analyse(target, source, setup)) == expected);
  CHECK(gap_lines(target, expected, setup) == "");
}

size_t idle_nops_in(std::string_view target, const std::string& source) {
  return findings_of_rule(analyse(target, source), "needless-nop").size();
}

}  // namespace

TEST_CASE("wait states: the listed hazards are named and fixed") {
  const std::string lines = read_file(source_path("tests/cases/mistakes.jsonl"));
  size_t count = 0;
  for (const std::string_view line : split(lines, "\n")) {
    const nlohmann::json each = nlohmann::json::parse(line);
    if (each["kind"] != "hazard") continue;
    ++count;
    const std::string target = each["target"];
    CHECK(gap_lines(target, each["bad"]) == formatted("{}w", each["line"].get<int>()));
    CHECK(contains(gaps_in(analyse(target, each["bad"].get<std::string>())).at(0).message, "wait state"));
    check_filled(target, each["bad"], each["good"]);
  }
  CHECK(count == 3);
}

TEST_CASE("wait states: the message has the register and both counts and the note has the first instruction") {
  const Analysis analysis = analyse("gfx942", mfma + "s_nop 2\ns_mov_b32 s0, 0\nv_add_f32 v50, v51, v7\n");
  const Diagnostic gap = gaps_in(analysis).at(0);
  CHECK(describe(analysis, gap) ==
        "4:21-23 warning[missing-wait-states] 'v_add_f32' reads 'v7' too soon after 'v_mfma_f32_32x32x4_2b_f16' wrote "
        "it: 19 wait states are needed, and there are 4");
  CHECK(gap.notes.at(0).place.text() == trimmed(mfma));
  CHECK(gap.fixes.at(0).safety == FixSafety::Safe);
}

TEST_CASE("wait states: the shortest path counts") {
  const std::string dpp = "v_mov_b32_dpp v2, v1 row_shr:1\n";
  CHECK(gap_lines("gfx900", "v_mov_b32 v1, 0\ns_cbranch_scc0 a\ns_nop 7\na: " + dpp) == "4w");
  CHECK(gap_lines("gfx900", "v_mov_b32 v1, 0\ns_nop 0\ns_cbranch_scc0 a\ns_nop 7\na: " + dpp) == "");
  CHECK(gap_lines("gfx900", "a: " + dpp + "v_mov_b32 v1, 0\ns_cbranch_scc0 a\n") == "1w");
  CHECK(gap_lines("gfx900", "s_branch a\nv_mov_b32 v1, 0\ns_endpgm\na: " + dpp) == "");
  CHECK(gap_lines("gfx942", "s_call_b64 s[0:1], f\n" + use + "s_endpgm\nf: " + mfma + "s_setpc_b64 s[0:1]\n") == "2w");
  CHECK(gap_lines("gfx1100", "s_call_b64 s[0:1], f\n" + use + "s_endpgm\nf: " + trans + "s_setpc_b64 s[0:1]\n") ==
        "2i");
  const std::string test = "s_cmp_eq_u32 s4, 0\ns_cbranch_scc1 ";
  CHECK(gap_lines("gfx942", test + "a\n" + mfma + "a: " + test + "b\ns_endpgm\nb: " + use) == "");
}

TEST_CASE("wait states: what cannot be seen is silent") {
  CHECK(gap_lines("gfx942", mfma + ".long 0xffffffff\n" + use) == "");
  CHECK(gap_lines("gfx942", mfma + "s_swappc_b64 s[0:1], s[2:3]\n" + use) == "");
  CHECK(gap_lines("gfx942", mfma + "s_nopp 15\n" + use) == "2e");
  CHECK(gap_lines("gfx942", "s_set_gpr_idx_on s0, gpr_idx(DST)\n" + trans + use) == "");
}

TEST_CASE("wait states: words and padding are instructions and s_nop reads only its own bits") {
  CHECK(gap_lines("gfx942", ".long 0x7e024100\n.long 0x7e040301\n") == "2w");
  CHECK(gap_lines("gfx942", trans + ".long 0xbf800000\n" + use) == "");
  CHECK(gap_lines("gfx942", trans + ".p2align 3\n" + use) == "");
  CHECK(gap_lines("gfx942", mfma + "s_nop 18\n" + use) == "3w");
}

TEST_CASE("wait states: one gap is one finding") {
  CHECK(gap_lines("gfx942", mfma + use + use + "v_mov_b32 v50, v9\n") == "2w");
  CHECK(gap_lines("gfx942", trans + use + trans + use) == "2w 4w");
  const std::string compare = "v_cmp_eq_u32 vcc, v0, v1\n";
  CHECK(gap_lines("gfx942", compare + "v_cndmask_b32 v2, v0, v1, vcc\nv_mov_b32 v3, vcc_lo\n") == "2i 3w");
}

TEST_CASE("wait states: where LLVM is stricter than the manual there is no warning") {
  CHECK(gap_lines("gfx942", "v_add_co_u32 v0, vcc, v0, v2\nv_addc_co_u32 v1, vcc, v1, v3, vcc\n") == "");
  CHECK(gap_lines("gfx900", "v_cmpx_eq_u32 vcc, v0, v1\nglobal_store_dword v[0:1], v2, off\n") == "");
  CHECK(gap_lines("gfx900", "v_mov_b32 v2, 0\nv_mov_b32_dpp v2, v1 row_shr:1\n") == "");
  const std::string small = "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[0:1], a[0:3]\n";
  const std::string reader = "v_mfma_f32_16x16x16_f16 a[4:7], v[2:3], v[0:1], a[4:7]\n";
  CHECK(gap_lines("gfx942", "v_mov_b32 v2, 0\n" + small + reader) == "3i");
  CHECK(gap_lines("gfx942", "v_mov_b32 v2, 0\ns_nop 0\n" + reader) == "3w");
  const std::string permlane = "v_cmpx_eq_u32 v0, v1\nv_nop\nv_permlane16_b32 v2, v3, s0, s1\n";
  CHECK(gap_lines("gfx1010", permlane) == "3w");
  CHECK(gap_lines("gfx1100", permlane) == "3i");
}

TEST_CASE("wait states: what AMD's own kernels do all the time is no warning") {
  CHECK(gap_lines("gfx906", "v_mov_b32 v1, 0\nv_add_f32_dpp v2, v0, v1 row_mirror\n") == "2i");
  CHECK(gap_lines("gfx908", "v_accvgpr_read_b32 v1, a0\nds_write_b32 v0, v1\n") == "2i");
  CHECK(gap_lines("gfx942", "v_cvt_f16_f32_sdwa v1, v0 dst_sel:WORD_0\n" + use) == "2i");
  CHECK(gap_lines("gfx942", "v_cvt_f16_f32_sdwa v1, v0 dst_sel:WORD_1\n" + use) == "2w");
  CHECK(gap_lines("gfx942", "v_cmpx_eq_u32 vcc, v0, v1\ns_mov_b64 exec, -1\n" + mfma) == "");
  std::string selects;
  for (int count = 0; count < 30; ++count) selects += "v_cmp_eq_u32 vcc, v0, v1\nv_cndmask_b32 v2, v0, v1, vcc\n";
  const Analysis analysis = analyse("gfx942", selects);
  CHECK(gap_lines("gfx942", selects) == "2i");
  CHECK(gaps_in(analysis).at(0).message.ends_with("(29 more like it are not listed)"));
  CHECK(gaps_in(analysis).at(0).fixes.at(0).safety == FixSafety::Unsafe);
  CHECK(gap_lines("gfx942", with_gaps_filled(analysis)) == "");
}

TEST_CASE("wait states: a clause matters as much as XNACK is known to be on") {
  const std::string loads = "s_load_dword s8, s[0:1], 0\ns_load_dword s0, s[2:3], 0\n";
  CHECK(gap_lines("gfx90a:xnack+", loads) == "2w");
  CHECK(gap_lines("gfx90a", loads) == "2i");
  CHECK(gap_lines("gfx90a:xnack-", loads) == "");
}

TEST_CASE("wait states: generic and guessed targets get what holds on all their chips") {
  CHECK(gap_lines("gfx1100", trans + use) == "2w");
  CHECK(gap_lines("gfx11-generic", trans + use) == "");
  CHECK(gap_lines("gfx9-4-generic", mfma + "s_nop 15\ns_nop 2\n" + use) == "");
  CHECK(gap_lines("gfx950", mfma + "s_nop 15\ns_nop 2\n" + use) == "4w");
  CHECK(gap_lines("", trans + use + "s_endpgm\n") == "");
}

TEST_CASE("wait states: WMMA spacing goes by stepping and by physical registers") {
  const std::string wmma = "v_wmma_i32_16x16x64_iu8 v[0:7], v[16:23], v[32:39], v[0:7]\n";
  const std::string four = "v_nop\nv_nop\nv_nop\nv_nop\n";
  check_filled("gfx1250", wmma + "s_nop 15\n" + use, wmma + "s_nop 15\n" + four + use);
  check_filled("gfx1250", wmma + four + use, wmma + four + four + use, {.settings = {{"stepping", "a0"}}});
  CHECK(gap_lines("gfx1250", wmma + "s_set_vgpr_msb 0x41\n" + use) == "");
  CHECK(gap_lines("gfx1250", "s_set_vgpr_msb 0x50\n" + wmma + "s_set_vgpr_msb 0x5001\n" + use) == "4w");
}

TEST_CASE("wait states: expert scheduling mode holds from its s_setreg to the next") {
  const auto mode = [](int value) { return formatted("s_setreg_imm32_b32 hwreg(26, 0, 2), {}\n", value); };
  const std::string store = "ds_store_b32 v0, v2\n";
  CHECK(gap_lines("gfx1200", use + store) == "");
  CHECK(gap_lines("gfx1200", mode(2) + mode(0) + use + store) == "");
  CHECK(gap_lines("gfx1200", mode(2) + "s_setreg_imm32_b32 hwreg(26, 2, 1), 1\n" + use + store) == "4w");
  CHECK(gap_lines("gfx1200", mode(2) + use + "v_mov_b32 v9, 0\ns_wait_alu depctr_va_vdst(1)\n" + store) == "");
  CHECK(gap_lines("gfx1200", mode(2) + use + "v_mov_b32 v9, 0\ns_wait_alu depctr_va_vdst(2)\n" + store) == "5w");
  CHECK(gap_lines("gfx1200", mode(2) + use + "v_exp_f32 v9, 0\ns_wait_alu depctr_va_vdst(1)\n" + store) == "5w");
  CHECK(gap_lines("gfx1200", mode(2) + store + "s_wait_dscnt 0\n" + use) == "");
  check_filled("gfx1200", mode(2) + store + use, mode(2) + store + "s_wait_alu depctr_vm_vsrc(0)\n" + use);
  const std::string clause = "s_clause 1\nglobal_store_b32 v[4:5], v3, off\nglobal_store_b32 v[4:5], v2, off\n";
  check_filled("gfx1200", mode(2) + use + clause, mode(2) + use + "s_wait_alu depctr_va_vdst(0)\n" + clause);
}

TEST_CASE("wait states: the fix adds the fewest and keeps the layout") {
  check_filled("gfx942", mfma + use, mfma + "s_nop 15\ns_nop 2\n" + use);
  check_filled("gfx942", mfma + "s_nop 7\nS_NOP 0x3 ; c\n" + use, mfma + "s_nop 7\nS_NOP 10 ; c\n" + use);
  check_filled("gfx942", "n = 15\n" + mfma + "s_nop n\n" + use, "n = 15\n" + mfma + "s_nop n\ns_nop 2\n" + use);
  check_filled("gfx942", "\tv_exp_f32 v1, v0\r\n\tv_mov_b32 v2, v1",
               "\tv_exp_f32 v1, v0\r\n\ts_nop 0\r\n\tv_mov_b32 v2, v1");
  const std::string jump = mfma + "s_nop 15\ns_cbranch_scc0 a\ns_nop 0\na:\n";
  check_filled("gfx942", jump + use, jump + "s_nop 1\n" + use);
  check_filled("gfx1100", trans + use, trans + "s_waitcnt_depctr depctr_va_vdst(0)\n" + use);
  const std::string cmpx = "v_cmpx_eq_u32 v0, v1\n";
  const std::string permlane = "v_permlane16_b32 v2, v3, s0, s1\n";
  check_filled("gfx1010", cmpx + permlane, cmpx + "v_mov_b32 v3, v3\n" + permlane);
}

TEST_CASE("wait states: no fix moves code that a number jumps across") {
  CHECK(gaps_in(analyse("gfx942", "s_cbranch_scc0 2\n" + trans + use + "s_endpgm\n")).at(0).fixes.empty());
  const std::string start = "s_cbranch_scc0 5\n" + mfma + "s_nop 15\n";
  check_filled("gfx942", start + "s_nop 0\n" + use + "s_endpgm\n", start + "s_nop 2\n" + use + "s_endpgm\n");
}

TEST_CASE("wait states: a gap in a macro is fixed for every call") {
  const auto macro = [](const std::string& body) { return ".macro m r\n" + body + "v_mov_b32 v50, \\r\n.endm\n"; };
  check_filled("gfx942", macro(trans) + "m v1\nm v3\n", macro(trans + "s_nop 0\n") + "m v1\nm v3\n");
  check_filled("gfx942", macro("") + trans + "m v1\nm v1\n", macro("") + trans + "s_nop 0\nm v1\nm v1\n");
  const std::string calls = mfma + "s_nop 15\nm v1\n" + mfma + "s_nop 14\nm v1\n";
  check_filled("gfx942", macro("s_nop 0\n") + calls, macro("s_nop 3\n") + calls);
  check_filled("gfx942", ".rept 3\n" + use + trans + ".endr\n", ".rept 3\ns_nop 0\n" + use + trans + ".endr\n");
}

TEST_CASE("wait states: random code with branches is clean after --fix") {
  const std::vector<std::string> pieces{mfma,
                                        trans,
                                        use,
                                        "s_nop 1\n",
                                        "v_readfirstlane_b32 s4, v2\n",
                                        "v_mov_b32_dpp v1, v2 row_shr:1\n",
                                        "v_cmpx_eq_u32 vcc, s4, v60\n",
                                        "buffer_store_dwordx4 v[0:3], off, s[4:7], 0\n",
                                        "s_cbranch_vccz 1f\n",
                                        "s_cbranch_vccnz 1b\n",
                                        "1:\n"};
  std::mt19937 random(8);
  std::string source = "1:\n";
  for (int line = 0; line < 400; ++line) source += pieces[random() % pieces.size()];
  const Scratch folder;
  folder.write("k.s", source + "1:\ns_endpgm\n");
  const std::string options = "--target gfx942:xnack- --select missing-wait-states ";
  CHECK(split(lint_in(folder, options + "k.s").output, "\n").size() > 50);
  CHECK(lint_in(folder, options + "--fix k.s").status == 0);
  CHECK(lint_in(folder, options + "--fix --unsafe-fixes k.s").status == 0);
  CHECK(lint_in(folder, options + "k.s").output == "");
}

TEST_CASE("wait states: an s_nop is a hint only if nothing can need it") {
  const std::string end = "s_endpgm\n";
  const std::string plain = "v_mov_b32 v1, 0\ns_nop 0\n" + use;
  const Diagnostic hint = findings_of_rule(analyse("gfx942", plain + end), "needless-nop").at(0);
  CHECK(hint.severity == Severity::Hint);
  CHECK(hint.fixes.at(0).safety == FixSafety::Unsafe);
  CHECK(idle_nops_in("gfx90a", trans + "s_nop 0\n" + use + end) == 1);
  CHECK(idle_nops_in("gfx1100", trans + "s_nop 0\n" + use + end) == 1);
  CHECK(idle_nops_in("gfx942", trans + "s_nop 0\n" + use + end) == 0);
  CHECK(idle_nops_in("gfx942", trans + "s_nop 0\ns_nop 0\n" + use + end) == 0);
  CHECK(idle_nops_in("gfx803", plain + end) == 0);
  CHECK(idle_nops_in("gfx9-4-generic", plain + end) == 0);
  CHECK(idle_nops_in("gfx942", plain) == 0);
  CHECK(idle_nops_in("gfx942", ".globl f\nf:\n" + plain + end) == 0);
  CHECK(idle_nops_in("gfx942", ".macro m\n" + plain + ".endm\nm\n" + end) == 0);
  CHECK(idle_nops_in("gfx942", "s_setprio 1\n" + plain + end) == 0);
  CHECK(idle_nops_in("gfx942", "s_load_dword s8, s[0:1], 0\ns_nop 0\ns_load_dword s0, s[2:3], 0\n" + end) == 0);
  CHECK(idle_nops_in("gfx942", "v_add_co_u32 v0, vcc, v0, v2\ns_nop 1\nv_addc_co_u32 v1, vcc, v1, v3, vcc\n" + end) ==
        0);
  const std::string far = "s_nop 15\ns_mov_b32 s0, 0\ns_mov_b32 s0, 0\ns_cbranch_scc0 a\n" + end + "a: ";
  CHECK(idle_nops_in("gfx942", mfma + far + use + end) == 0);
  CHECK(idle_nops_in("gfx942", mfma + far + end) == 1);
}

}  // namespace gfxasm::test::rules_wait_states
