#include <doctest/doctest.h>

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "flow/banks.h"
#include "ide/hover.h"
#include "ide/inlay_hints.h"
#include "ide/navigation/references.h"
#include "lint/revision.h"
#include "support/llvm_mc.h"
#include "support/navigation.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::flow_banks {
namespace {

const Setup on_a0{.settings = {{"stepping", "a0"}}};
const std::string wide = "v_wmma_f32_16x16x128_fp8_bf8 v[32:39], v[0:15], v[16:31], v[40:47]";

/// The physical VGPRs of the last instruction, or "?" for any that is not known.
std::string last_registers(std::string_view source, std::string_view target = "gfx1250") {
  const Analysis analysis = analyse(target, source);
  const Index step = analysis.flow->code().step_of(analysis.program->instructions.back());
  std::vector<std::string> names;
  for (const RegisterAccess& access : analysis.flow->accesses(step)) {
    if (access.registers.is_vector()) names.push_back(name_of(access.registers));
  }
  if (analysis.flow->has_unknown_registers(step)) names.emplace_back("?");
  return joined(names, " ");
}

/// The text after the one fix, which must leave nothing to report. Without a fix, the message.
std::string split(const std::string& source) {
  const Analysis before = analyse("gfx1250", source, on_a0);
  const auto found = std::ranges::find(before.diagnostics, "missing-on-a0", &Diagnostic::rule);
  REQUIRE(found != before.diagnostics.end());
  if (found->fixes.empty()) return found->message;
  CHECK(found->fixes[0].safety == FixSafety::Unsafe);
  Revision revision(before.file);
  revision.apply(found->fixes[0].edits);
  const Analysis after = analyse("gfx1250", revision.current->text(), on_a0);
  for (const Diagnostic& left : after.diagnostics)
    CHECK_MESSAGE(left.severity == Severity::Hint, describe(after, left));
  return revision.current->text();
}

TEST_CASE("banks are followed through joins and loops and writes to hardware registers") {
  const std::string use = "v_add_f32 v1, v2, v3\n";
  CHECK(last_registers("s_set_vgpr_msb 0x49\n" + use) == "v257 v258 v515");
  CHECK(last_registers("s_set_vgpr_msb 0x40\nloop:\ns_set_vgpr_msb 0\ns_set_vgpr_msb 0x40\ns_cbranch_vccz loop\n" +
                       use) == "v257 v2 v3");
  CHECK(last_registers("s_set_vgpr_msb 0x41\ns_cbranch_vccz a\ns_set_vgpr_msb 0x81\na:\n" + use) == "v258 v3 ?");
  CHECK(last_registers("s_set_vgpr_msb 0x40\ns_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1\n" + use) ==
        "v1 v2 v3");
  CHECK(last_registers("s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), 0x9000\n" + use) == "v257 v514 v3");
  CHECK(last_registers("s_set_vgpr_msb 0x40\ns_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1\n" + use,
                       "gfx1251") == "v257 v2 v3");
  CHECK(last_registers("s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 12, 4), 9\n" + use, "gfx1251") == "v257 v514 v3");
  CHECK(last_registers("s_set_vgpr_msb 0x40\ns_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 0\n" + use) ==
        "v257 v2 v3");
  CHECK(last_registers("s_setreg_b32 hwreg(HW_REG_WAVE_MODE), s0\n" + use) == "?");
  CHECK(last_registers("s_swap_pc_i64 s[30:31], s[0:1]\n" + use) == "?");
  CHECK(last_registers("s_cmp_eq_u32 s0, 0\ns_cbranch_scc1 a\ns_set_vgpr_msb 0x40\na:\ns_cmp_eq_u32 s0, 0\n"
                       "s_cbranch_scc1 b\ns_set_vgpr_msb 0\nb:\n" +
                       use) == "v1 v2 v3");
}

TEST_CASE("each operand takes the bank that llvm-objdump shows") {
  const std::vector<std::string> lines{
      "v_fma_f32 v1, v2, v3, v4",
      "v_fmac_f32 v1, v2, v3",
      "v_fmac_f32_e64 v1, v2, v3",
      "v_fmamk_f32 v1, v2, 0x1234, v3",
      "v_fmaak_f32 v1, v2, v3, 0x1234",
      "v_cmp_eq_u32 vcc_lo, v1, v2",
      "v_mov_b32 v1, v2 row_shl:1",
      "v_add_f16 v1.h, v2.l, v3.h",
      "v_writelane_b32 v1, s0, 1",
      "v_dual_fmamk_f32 v0, v2, 0x1234, v4 :: v_dual_add_f32 v1, v3, v5",
      "v_dual_add_f32 v0, v2, v4 :: v_dual_fmamk_f32 v1, v3, 0x1234, v5",
      "v_dual_mov_b32 v0, v2 :: v_dual_fmamk_f32 v1, v3, 0x1234, v5",
      "v_dual_fmac_f32 v0, v2, v4 :: v_dual_fma_f32 v1, v3, v5, v7",
      "ds_store_2addr_b32 v1, v2, v3",
      "ds_load_b64 v[2:3], v1",
      "global_store_b32 v[2:3], v1, off",
      "global_atomic_add_u32 v4, v[2:3], v1, off th:TH_ATOMIC_RETURN",
      "global_load_async_to_lds_b32 v1, v[2:3], off",
      "global_store_async_from_lds_b32 v[2:3], v1, off",
      "buffer_store_b32 v1, v2, s[0:3], null offen",
      "buffer_load_b32 v1, v2, s[0:3], null offen",
      wide,
      "v_swmmac_f32_16x16x64_f16 v[24:31], v[0:7], v[8:23], v32",
      "v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[8:23], v[24:39], v[40:47], v50, v51"};
  const Scratch scratch;
  const std::string source = scratch.write(
      "k.s", "s_set_vgpr_msb 0x39\n" + joined(lines, "\n") + "\ns_set_vgpr_msb 0xe4\n" + joined(lines, "\n"));
  const std::string object =
      scratch.write("k.o", llvm_mc_object(target_named("gfx1250"), source, {"-mattr=+real-true16"}).value());
  const std::string listing = run({llvm_program("llvm-objdump"), "-d", "--mattr=+real-true16", object}).output;
  const Analysis analysis = analyse("gfx1250", read_file(source));
  Index step = 0;
  for (const std::string_view line : gfxasm::split(listing, "\n")) {
    if (!contains(line, "// 0")) continue;
    for (const RegisterAccess& access : analysis.flow->accesses(step)) {
      if (!access.registers.is_vector()) continue;
      const std::string name = name_of(access.registers);
      const bool is_shown =
          access.registers.first > 255 ? contains(line, "/*" + name + "*/") : !contains(line, name + " /*");
      CHECK_MESSAGE(is_shown, name, " in ", line);
    }
    ++step;
  }
  CHECK(step == 2 * lines.size() + 2);
}

TEST_CASE("on clang's output each physical register is the one in its comment") {
  const Outcome clang =
      run({llvm_program("clang"), "-xcl", "-cl-std=CL2.0", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx1250", "-nogpulib",
           "-O2", "-S", "-o-", source_path("tests/oracle/many_registers.cl")});
  const Analysis analysis = analyse("", clang.output);
  REQUIRE(analysis.program);
  for (const Diagnostic& each : analysis.diagnostics)
    CHECK_MESSAGE((each.severity > Severity::Warning || each.rule == "lost-bank-switch"), describe(analysis, each));
  int banked = 0;
  for (const Instruction& instruction : analysis.program->instructions) {
    const Index step = analysis.flow->code().step_of(instruction);
    const std::string_view rest = std::string_view(clang.output).substr(instruction.span.range.begin);
    const std::string_view line = rest.substr(0, rest.find('\n'));
    CHECK_MESSAGE(!analysis.flow->has_unknown_registers(step), line);
    bool has_bank = false;
    for (const RegisterAccess& access : analysis.flow->accesses(step)) {
      if (!access.registers.is_vector() || access.registers.first < 256) continue;
      has_bank = true;
      CHECK_MESSAGE(contains(line, "/*" + name_of(access.registers) + "*/"), name_of(access.registers), " in ", line);
    }
    CHECK_MESSAGE(has_bank == contains(line, "/*v"), line);
    banked += has_bank ? 1 : 0;
  }
  CHECK(banked > 200);
}

TEST_CASE("an operand whose bank differs between paths draws a warning with both") {
  const std::string_view source = R"(
    loop:
    v_add_f32 v1, s0, v2
    //                ^^ warning[ambiguous-vgpr-bank] v2 is v2 on one path and v514 on another
    v_mov_b32 v1, v2
    s_set_vgpr_msb 8
    s_cbranch_vccz loop
  )";
  check_lint("gfx1250", source);
  const Analysis analysis = analyse("gfx1250", source);
  const std::vector<Note>& notes = analysis.diagnostics.at(0).notes;
  REQUIRE(notes.size() == 2);
  CHECK(notes[1].place.text() == "s_set_vgpr_msb 8");
}

TEST_CASE("editors show physical registers") {
  const AtCursor at("s_set_vgpr_msb 0x40\nv_mov_b64 v[<|>32:33], v[32:33]\ns_set_vgpr_msb 1\nv_mov_b32 v33, v33\n", {},
                    "gfx1250");
  std::string text = at.cursor.file->text();
  const std::vector<InlayHint> hints =
      inlay_hints(*at.snapshot, at.cursor.file, TextRange::between(0, text.size()), {});
  for (auto hint = hints.rbegin(); hint != hints.rend(); ++hint) text.insert(hint->offset, "{" + hint->label + "}");
  CHECK(text ==
        "s_set_vgpr_msb 0x40{dst=1 src0=0 src1=0 src2=0}\nv_mov_b64 v[32:33]{v[288:289]}, v[32:33]\n"
        "s_set_vgpr_msb 1{dst=0 src0=1 src1=0 src2=0}\nv_mov_b32 v33, v33{v289}\n");
  CHECK(contains(to_plain_text(hover_at(*at.snapshot, at.cursor).value().page), "v[32:33] = v[288:289]"));
  navigation::Scope scope(*at.snapshot, at.files);
  Lines found;
  for (const auto& [place, usage] : references_at(scope, at.cursor, navigation::Reach::AllFiles))
    found.push_back(shown(place));
  CHECK(listing(found) == listing({"2: v_mov_b64 {v[32:33]}, v[32:33]", "4: v_mov_b32 v33, {v33}"}));
}

TEST_CASE("each spelling of stepping A0 turns on its rule") {
  const auto is_flagged = [](std::string_view target, const Setup& setup = {}) {
    const Analysis analysis = analyse(target, wide, setup);
    REQUIRE(analysis.program);
    return std::ranges::count(analysis.diagnostics, "missing-on-a0", &Diagnostic::rule) == 1;
  };
  CHECK(is_flagged("gfx1250", on_a0));
  CHECK(is_flagged("gfx1250-strict"));
  CHECK(is_flagged("gfx1250:gfx1250-b0-specific-"));
  CHECK_FALSE(is_flagged("gfx1250:gfx1250-b0-specific+"));
  CHECK_FALSE(is_flagged("gfx1250"));
  for (const char* const id : {"gfx1250-strict", "gfx1250:gfx1250-b0-specific-"}) {
    const Analysis declared = analyse("", formatted(".amdgcn_target \"amdgcn-amd-amdhsa--{}\"\n{}", id, wide));
    REQUIRE(declared.diagnostics.size() == 1);
    CHECK(declared.diagnostics[0].rule == "missing-on-a0");
  }
  CHECK_FALSE(is_flagged("gfx1251", on_a0));
  check_lint("gfx1250", R"(
    v_wmma_f32_32x16x128_f4 v[0:15], v[16:31], v[32:39], v[0:15]
  //^^^^^^^^^^^^^^^^^^^^^^^ warning[missing-on-a0]
    s_endpgm
    a: v_cvt_f32_fp8 v60, v61 clamp
    //                        ^^^^^ warning[missing-on-a0] E5M3
    v_cvt_scale_pk8_f16_fp4 v[64:67], v70, v71 scale_sel:4
    //                                         ^^^^^^^^^^^ warning[missing-on-a0] up to 3
    v_cvt_scale_pk8_f16_fp8 v[64:67], v[72:73], v71 scale_sel:7
    v_cvt_scale_pk8_f16_bf8 v[64:67], v[72:73], v71 scale_sel:8
    //                                              ^^^^^^^^^^^ warning[missing-on-a0] up to 7
    v_wmma_scale16_f32_16x16x128_f8f6f4 v[0:7], v[8:23], v[24:39], v[40:47], v[50:51], v[52:53]
  )",
             on_a0);
}

TEST_CASE("a WMMA that A0 lacks is split in two") {
  const std::string first = "v_wmma_f32_16x16x64_fp8_bf8 v[32:39], v[0:7], v[16:23], v[40:47]";
  const std::string second = "v_wmma_f32_16x16x64_fp8_bf8 v[32:39], v[8:15], v[24:31], v[32:39]";
  CHECK(split(wide) == first + "\n" + second);
  CHECK(split("\t" + wide + " ; c\r\ns_endpgm\r\n") == "\t" + first + " ; c\r\n\t" + second + "\r\ns_endpgm\r\n");
  CHECK(split(wide + " matrix_a_reuse neg_lo:[0,0,1] neg_hi:[0,0,1]") ==
        first + " neg_lo:[0,0,1] neg_hi:[0,0,1]\n" + second);
  const std::string banked = first + "\ns_set_vgpr_msb 0x6050\n" + second + "\ns_set_vgpr_msb 0x5060\n";
  const std::string start = "s_set_vgpr_msb 0x60\ns_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 0\nloop:\n";
  CHECK(split(start + wide + "\ns_cbranch_scc1 loop\n") == start + banked + "s_cbranch_scc1 loop\n");
  CHECK(split("v_wmma_f16_16x16x128_fp8_fp8 v[32:35], v[248:263], v[16:31], 1.0") ==
        "v_wmma_f16_16x16x64_fp8_fp8 v[32:35], v[248:255], v[16:23], 1.0\ns_set_vgpr_msb 0x1\n"
        "v_wmma_f16_16x16x64_fp8_fp8 v[32:35], v[0:7], v[24:31], v[32:35]\ns_set_vgpr_msb 0x100");
}

TEST_CASE("the split keeps aliases and parameters") {
  const std::string names = ".set a, 0\n.set b, 16\n.set b_end, 31\n.set d, 32\n";
  CHECK(split(names + "v_wmma_f32_16x16x128_bf8_bf8 v[d:d+7], v[a+0:a+15], v[b : b_end], 0") ==
        names +
            "v_wmma_f32_16x16x64_bf8_bf8 v[d:d+7], v[a+0:a+7], v[b : b_end-8], 0\n"
            "v_wmma_f32_16x16x64_bf8_bf8 v[d:d+7], v[a+8:a+15], v[b+8:b_end], v[d:d+7]");
  const std::string calls = "\n.endm\nm 32, 0\nm 64, 96\n";
  CHECK(split(".macro m d, a\nv_wmma_f32_16x16x128_bf8_bf8 v[\\d:\\d+7], v[\\a:\\a+15], v[16:31], 0" + calls) ==
        ".macro m d, a\nv_wmma_f32_16x16x64_bf8_bf8 v[\\d:\\d+7], v[\\a:\\a+7], v[16:23], 0\n"
        "v_wmma_f32_16x16x64_bf8_bf8 v[\\d:\\d+7], v[\\a+8:\\a+15], v[24:31], v[\\d:\\d+7]" +
            calls);
}

TEST_CASE("where the split would be wrong the message says why there is none") {
  CHECK(contains(split("s_setreg_b32 hwreg(HW_REG_WAVE_MODE), s0\n" + wide), "is unknown"));
  CHECK(contains(split("v_wmma_f32_16x16x128_fp8_fp8 v[8:15], v[0:15], v[16:31], 0"), "overlaps"));
  CHECK(
      contains(split("s_set_vgpr_msb 0x40\nv_wmma_f32_16x16x128_fp8_fp8 v[0:7], v[248:263], v[16:31], 0"), "overlaps"));
  CHECK(contains(split("s_set_vgpr_msb 0x40\nv_wmma_f32_16x16x128_fp8_fp8 v[8:15], v[0:15], v[16:31], 0"), "16x16x64"));
  CHECK(contains(split("s_cbranch_scc1 2\n" + wide + "\ns_endpgm\n"), "by a number"));
  CHECK(contains(split("s_set_vgpr_msb 3\nv_wmma_f32_16x16x128_fp8_fp8 v[0:7], v[248:263], v[16:31], 0"), "last bank"));
}

TEST_CASE("a compiled kernel that traps or cannot go on does not run into the next function") {
  const Scratch scratch;
  const std::string source = scratch.write("k.cl", R"(
    kernel void checked(global int* out, int n) { if (n > 3) __builtin_trap(); out[__builtin_amdgcn_workitem_id_x()] = 1; }
    kernel void trapping() { __builtin_trap(); }
    kernel void empty() { __builtin_unreachable(); }
    kernel void assuming(volatile global int* out, int n) { if (n > 3) { out[1] = 2; __builtin_unreachable(); } *out = 1; }
  )");
  for (const char* const chip : {"-mcpu=gfx942", "-mcpu=gfx1200"}) {
    const Analysis analysis =
        analyse("", run({llvm_program("clang"), "-xcl", "-cl-std=CL2.0", "--target=amdgcn-amd-amdhsa", chip,
                         "-nogpulib", "-O2", "-S", "-o-", source})
                        .output);
    REQUIRE(analysis.program->descriptors.size() == 4);
    for (const Diagnostic& each : analysis.diagnostics) {
      // Only `assuming` has a path that stores and then really leaves its code.
      if (each.severity <= Severity::Warning)
        CHECK_MESSAGE(contains(each.message, "'assuming'"), describe(analysis, each));
    }
  }
}

TEST_CASE("a kernel must not run off its end") {
  const auto kernel = [](std::string_view name) {
    return formatted(".amdhsa_kernel {}\n.amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n",
                     name);
  };
  check_lint("gfx906", R"(
    a: s_cbranch_vccz out
    // ^^^^^^^^^^^^^^ warning[missing-endpgm] kernel 'a' from here
    s_endpgm
    out:
    .p2align 8
    b: s_nop 0
    // ^^^^^ warning[missing-endpgm] kernel 'b' after this
    .p2align 8
    c: s_trap 2
    .p2align 8
    d: s_cmp_eq_u32 s0, 0
    s_cbranch_scc1 second
    s_endpgm
    second: s_cmp_lg_u32 s0, 0
    s_cbranch_scc1 never
    s_endpgm
    never:
    .rodata
    .p2align 6
  )" + kernel("a") + kernel("b") +
                           kernel("c") + kernel("d"));
}

}  // namespace
}  // namespace gfxasm::test::flow_banks
