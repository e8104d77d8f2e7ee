#include "ide/hover.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/matching_form.h"
#include "ide/reference_page.h"
#include "ide/written_parts.h"
#include "isa/encoding_text.h"
#include "program/trial.h"
#include "support/check.h"
#include "support/chip_families.h"
#include "support/llvm_mc.h"

namespace gfxasm::test::ide_hover {
namespace {

std::optional<Hover> hover_in(std::string_view target, std::string source) {
  const Offset offset = take_cursor(source);
  Snapshot snapshot(analyse(target, source));
  return hover_statement(snapshot, {snapshot.analysis().file, offset});
}

std::string text_at(std::string_view target, const std::string& source) {
  const std::optional<Hover> hover = hover_in(target, source);
  return hover ? to_plain_text(hover->page) : "";
}

/// The page must start with the first phrase, and hold the others.
void check_hover(std::string_view target, const std::string& source, const std::vector<std::string_view>& phrases) {
  const std::string text = text_at(target, source);
  INFO(source, "\n", text);
  CHECK(text.starts_with(phrases[0]));
  for (const std::string_view phrase : phrases) CHECK_MESSAGE(contains(text, phrase), phrase);
}

/// A seeded sample of the examples of all forms, assembled.
std::vector<EncodedInstruction> sample_of_examples(const isa::Target& target, size_t count) {
  std::mt19937 random(isa::index_of(*target.chip));
  const std::vector<std::string_view>& mnemonics = isa::mnemonics(target);
  std::vector<Trial> trials;
  while (trials.size() < count) {
    const auto& forms = isa::find_instruction(target, mnemonics[random() % mnemonics.size()])->forms;
    trials.push_back({forms[random() % forms.size()].example});
  }
  const Result<std::vector<TrialResult>> results = run_trials(assembler(), target, trials);
  REQUIRE(results);
  std::vector<EncodedInstruction> sample;
  sample.reserve(count);
  for (size_t index = 0; index < count; ++index)
    sample.push_back({target, trials[index].text, (*results)[index].canonical, (*results)[index].bytes});
  return sample;
}

}  // namespace

TEST_CASE("hover on a mnemonic gives its description and encoding and fields and reference") {
  check_hover("gfx900", "v_align<|>bit_b32 v5, v1, v2, v3 op_sel:[1,1]",
              {"v_alignbit_b32 v5, v1, v2, v3 op_sel:[1,1,0,0]", "dst = ", "VOP3, 8 bytes", "05 18 ce d1 01 05 0e 04",
               "D1CE1805 040E0501", "14:11  op_sel    3", "Operands on gfx900", "Targets: all"});
  check_hover("gfx942", "GLOBAL_LOAD_<|>DWORDX2 v[0:1], v[2:3], off",
              {"global_load_dwordx2", "s_waitcnt vmcnt", "with off, 2 VGPRs", "sc1", "global_load_b64 on gfx11"});
  check_hover("gfx1100", "v_dual_mul_f32 v0, v1, v2 :: v_dual_<|>mov_b32 v3, v4", {"v_dual_mul_f32", "dst = src0\n"});
}

TEST_CASE("hover on a modifier says what it does here and marks its bits") {
  check_hover("gfx1100", "v_fma_f16 v0, v1, v2, v3 op_<|>sel:[1,0,0,1]",
              {"op_sel:[1,0,0,1]\n\n- src0 is the high half of v1\n- src1 is the low half of v2", "high half of v0",
               "op_sel = 9 in bits 14:11", "01001000 00000000\n                           ^^^^\n", "00 48 48 d6"});
  check_hover("gfx1250",
              "v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[8:15], v[24:39], v[40:47], v1, v2 "
              "matrix_a_fmt:MATRIX_<|>FMT_FP4",
              {"matrix_a_fmt:MATRIX_FMT_FP4", "in 8 VGPRs (v[8:15])", "bits 77:75", "16 bytes"});
}

TEST_CASE("a modifier is found in any spelling and at its default") {
  check_hover("gfx942", "ds_read_b32 v0, v1 offset:4<|>*4", {"offset:4*4 = offset:16", "0 to 65535"});
  check_hover("gfx942", "ds_read_b32 v0, v1 off<|>set:0", {"offset:0", "offset = 0 in bits 15:0"});
  check_hover("gfx900", "global_load_dword v0, v[2:3], off no<|>glc", {"noglc", "leaving it out", "glc = 0 in bit 16"});
  check_hover("gfx803", "v_mov_b32 v0, v1 row_shr:1 bound_<|>ctrl:0", {"bound_ctrl:0 = bound_ctrl:1", "in bit 51"});
  check_hover("gfx900", "tbuffer_load_format_x v0, off, s[0:3], df<|>mt:1, nfmt:2, s4", {"dfmt:1", "older", "25:19"});
}

TEST_CASE("a written operand is matched to its canonical one") {
  check_hover("gfx942", ".set sum, 4\nv_mov_b32 v[s<|>um + 1], 0", {"vdst (written): v[sum + 1] = v5", "bits 24:17"});
  check_hover("gfx700", "v_cmp_eq_f32 v<|>7, v1", {"src0: v7", "src0 = 263 in bits 8:0"});
  check_hover("gfx900", "tbuffer_load_format_x v0, off, s[0:3], dfmt:1, nfmt:2, s<|>4", {"soffset: s4", "bits 63:56"});
  check_hover("gfx942", ".set clamp, 2\nv_add_f32 v0, cl<|>amp, v1 clamp", {"src0: clamp = 2", "inline constant"});
  check_hover("gfx942", "v_fma_f32 v0, -|v<|>2|, v1, v3", {"src0: -|v2|", "negated", "abs in bit 8", "neg in bit 61"});
  check_hover("gfx1100", "v_dual_mul_f32 v0, v1, v2 :: v_dual_mov_b32 v3, v<|>4", {"src0: v4", "src0y = 260"});
  check_hover("gfx1100", "v_add_f16 v0<|>.h, v1.l, v2.l", {"vdst (written): v0.h", "the high half of v0"});
  check_hover("gfx942", "v_mul_u32_u24 v0, v1, s<|>2", {"src1: s2", "promoted to VOP3", "00 00 08 d1"});
  check_hover("gfx942", "buffer_load_dword v0, off, s[4<|>:7], 0", {"srsrc: s[4:7]", "descriptor", "4 SGPRs"});
}

TEST_CASE("a macro's parameter is matched to what the call put there") {
  const std::string calls = "\n.endm\nload 1\nload 2, sc0\n";
  check_hover("gfx942", ".macro load r, mods\nglobal_load_dword v[\\<|>r], v[2:3], off \\mods" + calls,
              {"vdst (written): v[1] = v1", "assembled 2 times"});
  check_hover("gfx942", ".macro load r, mods\nglobal_load_dword v[\\r], v[2:3], off \\mo<|>ds" + calls,
              {"sc0", "workgroup scope", "global_load_dword v2,"});
}

TEST_CASE("a constant is called inline or literal and read in each way") {
  check_hover("gfx942", "v_add_f32 v0, 0<|>.5, v1", {"src0: 0.5", "inline", "0x3f000000", "1056964608"});
  check_hover("gfx942", "v_mov_b32 v0, 0x4049<|>0fdb", {"src0: 0x40490fdb", "literal: it adds 4 bytes", "3.1415927"});
  CHECK(!contains(text_at("gfx942", "s_mov_b32 s0, ta<|>ble@rel32@lo"), "decimal"));
}

TEST_CASE("a packed source of gfx1250 says when it takes SGPRs") {
  check_hover("gfx1250", "v_pk_mul_f32 v[0:1], <|>v[2:3], v[4:5]", {"src0", "or 2 SGPRs, if its entries in op_sel"});
  CHECK(!contains(text_at("gfx942", "v_pk_mul_f32 v[0:1], <|>v[2:3], v[4:5]"), "if its entries"));
}

TEST_CASE("a wait is spelt out for the target") {
  check_hover("gfx942", "s_waitcnt 0xc0<|>7f", {"simm16: 0xc07f = lgkmcnt(0)", "no wait for vmcnt or expcnt"});
  check_hover("gfx1100", "s_waitcnt 0xc0<|>7f", {"simm16: 0xc07f = vmcnt(48) lgkmcnt(7)", "at most 48"});
  check_hover("gfx942", "s_waitcnt vmcnt(0) lgkm<|>cnt(1)", {"simm16: vmcnt(0) lgkmcnt(1)\n", "lgkmcnt: Waits until"});
}

TEST_CASE("a name within an operand is described unless it is the user's own") {
  check_hover("gfx942", "s_getreg_b32 s0, hwreg(HW_REG_<|>MODE, 0, 4)", {"simm16", "bits 3:0", "HW_REG_MODE: The"});
  check_hover("gfx942", "s_mov_b32 m<|>0, 1", {"sdst (written): m0", "m0: A 32-bit"});
  CHECK(!contains(text_at("gfx942", ".set SWAP, 1\ns_nop SW<|>AP"), "lanes"));
  CHECK(text_at("gfx942", ".set SWAP, 1\n.if 0\ns_nop SW<|>AP\n.endif").empty());
}

TEST_CASE("the range of a hover is the part under the cursor") {
  CHECK(hover_in("gfx942", "v_mov_b32 v0, v<|>[1]").value().range == TextRange{14, 18});
  CHECK(hover_in("gfx942", "v_mov_b32 v0, <|> v1").value().range == TextRange{0, 17});
}

TEST_CASE("a line that gives no instruction still has the reference page") {
  const std::string page =
      to_plain_text(reference_page({.name = "v_add_f32", .target = target_named("gfx942")}).value());
  CHECK(text_at("gfx942", "v_add<|>_f32 v0, v1") == page);
  CHECK(text_at("gfx942", ".if 0\r\n\tloop: V_ADD<|>_F32_e64 v0, v1, v2\r\n.endif") == page);
  CHECK(text_at("gfx942", ".macro unused\nv_add<|>_f32 v0, v1, v2\n.endm") == page);
  check_hover("", "// gfxasm: target=gfx0\nv_add<|>_u32 v0, v1, v2",
              {"v_add_u32 vdst", "Operands on gfx9", "On gfx8: "});
  check_hover("gfx1100", "v_mac<|>_f32 v0, v1, v2", {"v_mac_f32", "Not on gfx1100", "v_fmac_f32"});
  check_hover("gfx942", "global_load_dword v0, v[2:3], off g<|>lc", {"glc", "does not take it on gfx942", "sc1"});
  check_hover("gfx942", "global_load_dword v0, v[2:3], off offset:99<|>999", {"offset", "-4096 to 4095"});
  check_hover("gfx1200", "s_load_b32 s0 scope:SCOPE_<|>SYS", {"SCOPE_SYS", "the host"});
  check_hover("gfx942", "s_mov_b32 ex<|>ec_lo", {"exec_lo", "32 bits, writable"});
}

TEST_CASE("directives and descriptor fields and metadata have their pages") {
  check_hover("gfx942", ".p2<|>align 8", {".p2align N", "2^N"});
  check_hover("gfx942", ".amdhsa_kernel k\n.amdhsa_accum<|>_offset 4\n", {".amdhsa_accum_offset", "in steps of 4"});
  const std::string start = ".amdgpu_metadata\n---\namdhsa.kernels:\n  - .args:\n    - ";
  const std::string end = "\n...\n.end_amdgpu_metadata\n";
  check_hover("gfx942", start + ".si<|>ze: 8" + end, {".size\n", "argument's size", "required"});
  check_hover("gfx942", start + ".value_kind: global_<|>buffer" + end, {"global_buffer", "global memory"});
  check_hover("gfx942", start + ".size: 8" + end + ".si<|>ze k, 4", {".size name"});
  CHECK(text_at("gfx942", start + ".name: glo<|>bal" + end).empty());
}

TEST_CASE("comments and strings and labels have no reference page") {
  for (const char* const source : {"s_nop 0 // v_mov<|>_b32", "/*\nv_mov<|>_b32\n*/", ".ascii \"v_mov<|>_b32\"",
                                   "s_n<|>op:", "<|>", ".if 0\ns_cbranch_scc0 do<|>ne\n.endif"}) {
    CHECK_MESSAGE(text_at("gfx942", source).empty(), source);
  }
}

TEST_CASE("every part of an example is matched to an operand of the database or a modifier") {
  for (const std::string_view chip : representative_chips) {
    for (const EncodedInstruction& instruction : sample_of_examples(target_named(chip), 150)) {
      INFO(chip, ": ", instruction.written);
      const std::vector<isa::PrintedOperand> printed = isa::split_printed(instruction.canonical).operands;
      for (const WrittenPart& part : written_parts(instruction)) {
        const std::string_view text = part.range.in(instruction.written);
        CHECK((part.role != PartRole::Other || text == "::" || instruction.written.starts_with("s_waitcnt")));
        if (part.role != PartRole::Operand || part.is_all_operands) continue;
        CHECK(listed_operand(instruction, part.operand) != nullptr);
        const bool is_register = text.size() > 1 && contains("vsa", text.substr(0, 1)) && is_digit(text[1]);
        if (is_register) CHECK(printed[part.operand].text.starts_with(text.substr(0, text.find('.'))));
      }
    }
  }
}

TEST_CASE("hover anywhere on an instruction shows its bytes and fits a narrow pop-up") {
  for (const char* const chip : {"gfx700", "gfx942", "gfx1030", "gfx1250"}) {
    for (const EncodedInstruction& instruction : sample_of_examples(target_named(chip), 12)) {
      Snapshot snapshot(analyse(chip, instruction.written));
      for (Offset offset = 0; offset <= instruction.written.size(); offset += 3) {
        const Page page = hover_at(snapshot, {snapshot.analysis().file, offset}).value().page;
        const std::string markdown = to_markdown(page);
        INFO(markdown);
        CHECK(contains(markdown, hex_bytes(instruction.bytes)));
        for (const std::string_view line : split(markdown, "\n")) {
          if (line.starts_with('|') && !contains(line, " opcode")) CHECK(line.size() <= 76);
        }
      }
    }
  }
}

TEST_CASE("every name that is offered has a page with a summary") {
  std::vector<std::string_view> names = reference_names();
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  std::erase_if(names, [](std::string_view name) { return !isa::chips_with_mnemonic(name).empty(); });
  CHECK(names.size() > 500);
  for (const std::string_view name : names) {
    const std::vector<Reference> references = references_named(name, target_named("gfx1100"));
    CHECK_MESSAGE((!references.empty() && !references[0].description.summary.empty()), name);
  }
}

}  // namespace gfxasm::test::ide_hover
