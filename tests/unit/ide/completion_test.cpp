#include "ide/completion/completion.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "base/strings.h"
#include "ide/signature_help.h"
#include "support/llvm_mc.h"
#include "support/typing.h"

namespace gfxasm::test::ide_completion {
namespace {

using completion::Item;
using completion::List;

std::string unmarked(std::string marked) {
  take_cursor(marked);
  return marked;
}

List list_at(std::string_view targets, const std::string& marked, const Setup& setup = {}) {
  const auto snapshots = snapshots_of(targets, unmarked(marked), setup);
  return completion::complete(snapshots, cursor_in(snapshots, marked));
}

std::string labels_of(const List& list) {
  std::vector<std::string> labels;
  labels.reserve(list.items.size());
  for (const Item& item : list.items) labels.push_back(item.label);
  return joined(labels, " ");
}

std::string labels_at(std::string_view targets, const std::string& marked, const Setup& setup = {}) {
  return labels_of(list_at(targets, marked, setup));
}

/// Spaces separate the labels in `expected`. One with `!` in front must not be offered.
void check_offers(std::string_view targets, const std::string& marked, std::string_view expected,
                  const Setup& setup = {}) {
  const List list = list_at(targets, marked, setup);
  for (const std::string_view label : split(expected, " ")) {
    const bool is_withheld = label.starts_with('!');
    CHECK_MESSAGE(
        std::ranges::count(list.items, label.substr(is_withheld ? 1 : 0), &Item::label) == (is_withheld ? 0 : 1),
        marked, ": ", std::string(label));
  }
}

std::string after_accepting(std::string_view targets, const std::string& marked, std::string_view label,
                            const Setup& setup = {}) {
  const List list = list_at(targets, marked, setup);
  const auto item = std::ranges::find(list.items, label, &Item::label);
  return item == list.items.end() ? "not offered" : accepted(unmarked(marked), list, *item);
}

/// The active signature, with its active parameter in angle brackets.
std::string signature_at(std::string_view targets, const std::string& marked) {
  const auto snapshots = snapshots_of(targets, unmarked(marked));
  const std::optional<SignatureHelp> help = signature_help(snapshots, cursor_in(snapshots, marked));
  if (!help) return "none";
  const Signature& signature = help->signatures.at(help->active);
  if (!signature.active_parameter) return signature.label;
  const TextRange range = signature.parameters.at(*signature.active_parameter).range;
  return std::string(signature.label).insert(range.end, ">").insert(range.begin, "<");
}

TEST_CASE("a packed source of gfx1250 is offered SGPRs exactly where llvm-mc takes them") {
  std::vector<std::string> lines;
  std::vector<bool> is_offered;
  for (const std::string start : {"v_pk_add_f32 v[0:1], <|>, v[4:5]", "v_pk_fma_f32 v[0:1], v[2:3], v[4:5], <|>"}) {
    for (const char* const end :
         {"", " op_sel_hi:[0]", " op_sel_hi:[0,1,1]", " op_sel_hi:[1,1,0]", " op_sel:[1,0] op_sel_hi:[0,0]"}) {
      const List list = list_at("gfx1250", start + end);
      for (const std::string name : {"s[2:3]", "s[3:4]", "vcc", "exec"}) {
        lines.push_back((start + end).replace(start.find("<|>"), 3, name));
        is_offered.push_back(std::ranges::count(list.items, name, &Item::label) > 0);
      }
    }
  }
  const std::vector<OracleLine> results = llvm_mc_encode(target_named("gfx1250"), lines);
  for (size_t index = 0; index < lines.size(); ++index)
    CHECK_MESSAGE(is_offered[index] == !results[index].bytes.empty(), lines[index]);
  CHECK(std::ranges::count(is_offered, true) > 0);
}

TEST_CASE("completion offers the mnemonics of the target") {
  check_offers("gfx942", "  v_mfma_f32_16<|>", "v_mfma_f32_16x16x16_f16 !v_mfma_f32_32x32x8_f16");
  check_offers("gfx1100", "go: mfma<|>", "!v_mfma_f32_16x16x16_f16");
  check_offers("gfx1100", "go: wmma<|>", "v_wmma_f32_16x16x16_f16");
  check_offers("gfx1100", "global_load_<|>", "global_load_b64 global_load_dwordx2");
  check_offers("gfx1100", "v_dual<|>", "!v_dual_mov_b32", {.wave_size = 64});
  CHECK(labels_at("gfx900", "\tV_ADD_F3<|>\r\n") == labels_at("gfx900", "v_add_f3<|>"));
  CHECK(labels_at("gfx900", "v_add_f32<|>") == "v_add_f32 v_add_f32_e32 v_add_f32_e64 v_add_f32_dpp v_add_f32_sdwa");
  CHECK(list_at("gfx900", "v_add_f3<|>").is_incomplete);
}

TEST_CASE("a mnemonic brings its operands unless the line has some") {
  CHECK(after_accepting("gfx1030", "v_cmp_eq<|>", "v_cmp_eq_f32") == "v_cmp_eq_f32 vcc_lo, v0, v1");
  CHECK(after_accepting("gfx1030", "v_cmp_eq<|>", "v_cmp_eq_f32", {.wave_size = 64}) == "v_cmp_eq_f32 vcc, v0, v1");
  CHECK(after_accepting("gfx900", "v_su<|>x v4, v5, v6", "v_sub_f32") == "v_sub_f32 v4, v5, v6");
  CHECK(after_accepting("gfx1100", "v_add_f1<|>", "v_add_f16", {.settings = {{"true16", "required"}}}) ==
        "v_add_f16 v0.l, v1.l, v2.l");
}

TEST_CASE("completion offers the registers that fit the operand") {
  check_offers("gfx900", "v_add_f64 <|>", "v[0:1] v[1:2] v[254:255] !v[255:256] !v0 !s[0:1] !vcc");
  check_offers("gfx90a", "v_add_f64 <|>", "v[0:1] !v[1:2] !a[0:1]");
  check_offers("gfx90a", "s_load_dwordx4 <|>", "s[4:7] ttmp[4:7] !s[2:5] !v[0:3]");
  check_offers("gfx1030", "v_cmp_eq_f32 <|>", "vcc_lo s1 !vcc !s[0:1] !v0");
  check_offers("gfx1030", "v_cmp_eq_f32 <|>", "vcc s[0:1] !vcc_lo !s1", {.wave_size = 64});
  check_offers("gfx942", "global_load_dword v0, v[2:3], <|>", "off !s[0:1]");
  check_offers("gfx942", "global_load_dword v0, v2, <|>", "!off s[0:1]");
  check_offers("gfx942", "buffer_load_dword v0, <|>, s[0:3], 0 offen", "v1 !off !v[2:3]");
  check_offers("gfx942", "v_mfma_f32_16x16x16_f16 a[0:3], v[0:1], v[2:3], <|>", "a[0:3] !v[4:7]");
  check_offers("gfx1100", "v_add_f16 v0.l, <|>", "v1.l v1.h s0 !v1");
  check_offers("gfx900", "v_add_f32 v0, -|v<|>|, v1", "v7");
  check_offers("gfx1100", "image_sample v0, [v1, <|>], s[0:7], s[8:11] dmask:1 dim:2D", "v9 !s0");
}

TEST_CASE("completion keeps to the constant bus") {
  check_offers("gfx900", "v_fma_f32 v0, s1, <|>", "v1 s1 !s2 !m0");
  check_offers("gfx600", "v_div_fmas_f64 v[0:1], <|>", "vcc !tba !s[0:1]");
  check_offers("gfx1030", "v_fma_f32 v0, s1, <|>", "s2");
  check_offers("gfx1030", "v_fma_f32 v0, s1, 0x1234, <|>", "s1 !s2");
}

TEST_CASE("completion offers the user's names for registers") {
  const std::string names =
      ".set vgprOdd, 3\n.set acc, 8\n.set sgprBase, 4\n.set tile, 16\n.set huge, 999\n"
      "v_mov_b32 v[acc], 0\n";
  check_offers("gfx90a", names + "v_mov_b32 <|>", "v[vgprOdd] v[acc] !s[sgprBase] !v[tile] !tile");
  check_offers("gfx90a", names + "v_add_f64 v[<|>", "acc:acc+1 tile:tile+1 4:5 !vgprOdd:vgprOdd+1 !5:6 !huge:huge+1");
  check_offers("gfx90a", names + "v_mov_b32 v[acc+<|>]", "tile");
  check_offers("gfx90a", names + ".set acc, UNDEF\nv_mov_b32 v[<|>]", "vgprOdd !acc !sgprBase");
  check_offers("gfx90a", "v_mov_b32 v[<|>]\n.set vgprLate, 1\n", "!vgprLate");
  CHECK(after_accepting("gfx90a", names + "s_load_dwordx2 Base<|>", "s[sgprBase:sgprBase+1]") ==
        names + "s_load_dwordx2 s[sgprBase:sgprBase+1]");
  CHECK(after_accepting("gfx90a", names + "ds_read_b128 v[acc:<|>", "acc+3") == names + "ds_read_b128 v[acc:acc+3]");
  check_offers("gfx90a", ".macro m r\nglobal_load_dword v0, v[\\r:\\r+1], <|>\n.endm", "off !s[0:1]");
}

TEST_CASE("completion offers the modifiers that are left in the order that assembles") {
  CHECK(labels_at("gfx90a", "buffer_load_dword v0, v1, s[0:3], 0 <|>") == "idxen offen");
  check_offers("gfx90a", "buffer_load_dword v0, v1, s[0:3], 0 offen <|>", "offset glc !offen !idxen !sc0");
  check_offers("gfx90a", "buffer_load_dword v0, v1, s[0:3], 0 offen slc <|>", "glc !slc !offset");
  CHECK(labels_at("gfx90a", "buffer_load_dword v0, v1, s[0:3], 0 offen <|> offset:4") == "");
  check_offers("gfx900", "V_ADD_F32 v0, v1, v2 <|>", "clamp mul row_shl dst_sel !row_mask !op_sel");
  check_offers("gfx900", "v_add_f32 v0, v1, v2 row_shl:1 <|>", "row_mask !row_shr !clamp");
  check_offers("gfx900", "v_add_f32 v0, s1, v2 <|>", "clamp !row_shl");
  CHECK(labels_at("gfx900", "v_add_f32_e32 v0, v1, v2 <|>") == "");
  check_offers("gfx803", "flat_load_dword v0, v[2:3] <|>", "glc !offset");
  CHECK(after_accepting("gfx900", "ds_read_b32 v0, v1 offs<|>x:4", "offset") == "ds_read_b32 v0, v1 offset:4");
}

TEST_CASE("completion offers the values of a modifier") {
  CHECK(labels_at("gfx900", "v_pk_add_f16 v0, v1, v2 op_sel:<|>") == "[0,0] [1,0] [0,1] [1,1]");
  CHECK(after_accepting("gfx900", "v_mad_u16 v0, v1, v2, v3 op<|>", "op_sel") ==
        "v_mad_u16 v0, v1, v2, v3 op_sel:[0,0,0,0]");
  CHECK(after_accepting("gfx900", "v_pk_add_f16 v0, v1, v2 op_sel:[<|>]", "[0,1]") ==
        "v_pk_add_f16 v0, v1, v2 op_sel:[0,1]");
  CHECK(labels_at("gfx900", "v_pk_add_f16 v0, v1, v2 op_sel:[1,<|>") == "0 1");
  CHECK(labels_at("gfx900", "v_pk_add_f16 v0, v1, v2 op_sel:[1,0,<|>") == "");
  check_offers("gfx1200", "global_load_b32 v0, v[2:3], off th:<|>", "TH_LOAD_NT !TH_STORE_NT !TH_ATOMIC_NT");
  check_offers("gfx1200", "global_store_b32 v[2:3], v0, off th:th_<|>", "TH_STORE_NT !TH_LOAD_NT");
  check_offers("gfx1200", "global_atomic_add_u32 v0, v[2:3], v1, off th:<|>", "TH_ATOMIC_RETURN !TH_ATOMIC_NT");
  CHECK(labels_at("gfx1200", "global_load_b32 v0, v[2:3], off th:TH_LOAD_BYPASS scope:<|>") == "SCOPE_SYS");

  const List formats =
      list_at("gfx1250", "v_wmma_f32_16x16x128_f8f6f4 v[0:7], v[8:15], v[24:39], v[40:47] matrix_a_fmt:<|>");
  CHECK(labels_of(formats) == "MATRIX_FMT_FP4 MATRIX_FMT_FP8 MATRIX_FMT_BF8 MATRIX_FMT_FP6 MATRIX_FMT_BF6");
  CHECK(formats.items.back().detail == "needs 12 registers in src0");
  CHECK(list_at("gfx942", "global_load_dword v2, v0, s[0:1] sc0<|>").items.at(0).detail ==
        "The low bit of the scope of a load or store");
}

TEST_CASE("completion offers symbolic operands") {
  check_offers("gfx900", "s_waitcnt vmcnt(0) <|>", "lgkmcnt expcnt !vmcnt !vmcnt_sat");
  check_offers("gfx900", "s_waitcnt vmcnt(0) & lg<|>", "lgkmcnt");
  check_offers("gfx900", "s_getreg_b32 s0, <|>", "hwreg !s0");
  check_offers("gfx900", "s_getreg_b32 s0, hwreg(<|>", "HW_REG_MODE HW_REG_HW_ID !HW_REG_HW_ID1");
  check_offers("gfx900", "s_sendmsg sendmsg(MSG_GS, <|>", "GS_OP_EMIT !GS_OP_NOP");
  check_offers("gfx1100", "s_delay_alu instid0(NO_DEP) | instskip(<|>", "NEXT !VALU_DEP_1");
  check_offers("gfx1100", "exp <|>", "mrt0 !param0");
  check_offers("gfx900", "ds_swizzle_b32 v0, v1 offset:<|>", "swizzle");
}

TEST_CASE("completion offers the second half of a pair") {
  CHECK(labels_at("gfx1100", "v_dual_mov_b32 v0, v1 <|>") == "::");
  check_offers("gfx1100", "v_dual_<|>", "v_dual_mov_b32 !v_dual_and_b32");
  check_offers("gfx1100", "v_dual_mov_b32 v0, v1 :: <|>", "v_dual_and_b32 !v_mov_b32 !.set");
  check_offers("gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 <|>", "v1 !v2");
  check_offers("gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_add_f32 v1, <|>", "v2 !v5");
  check_offers("gfx1250", ".set n, 999\nv_dual_add_f32 v0, <|>, v8 :: v_dual_mov_b32 v2, v6", "s0 !n");
  CHECK(after_accepting("gfx1201", ".set n, 2\nv_dual_mov_b32 v0, <|> :: v_dual_mov_b32 v1, v6", "n") ==
        ".set n, 2\nv_dual_mov_b32 v0, (n) :: v_dual_mov_b32 v1, v6");
}

TEST_CASE("completion offers directives and the descriptor's fields that are not set") {
  check_offers("gfx900", ".<|>", ".set .amdhsa_kernel !.endif !.amdhsa_next_free_vgpr");
  check_offers("gfx900", ".MACRO m\n.if 1\n.e<|>", ".endif .else .exitm !.endm");
  const std::string kernel = ".amdhsa_kernel k\n  .amdhsa_next_free_vgpr 1\n  <|>\n  .amdhsa_ieee_mode 0\n";
  check_offers("gfx90a", kernel + ".end_amdhsa_kernel",
               ".amdhsa_accum_offset !.amdhsa_next_free_vgpr !.amdhsa_ieee_mode !.amdhsa_wavefront_size32 !s_nop "
               "!.end_amdhsa_kernel");
  check_offers("gfx1030", kernel, "!.amdhsa_accum_offset .amdhsa_wavefront_size32 .end_amdhsa_kernel");
  check_offers("gfx900", ".amdhsa_kernel k\n.amdhsa_next_free_vgpr <|>", ".amdgcn.next_free_vgpr");
  CHECK(labels_at("gfx900", ".amdhsa_kernel k\n.amdhsa_ieee_mode <|>") == "0 1");
}

TEST_CASE("completion offers the metadata keys of the map at the cursor") {
  const auto in_kernel = [](const std::string& lines) {
    return ".amdgpu_metadata\n---\namdhsa.kernels:\n  - .symbol: a.kd\n  - .name: k\n    .args:\n      - .size: 8\n" +
           lines + "\n    .sgpr_count: 1\n...\n.end_amdgpu_metadata\n";
  };
  check_offers("gfx900", in_kernel("    .<|>"), ".symbol .vgpr_count !.name !.sgpr_count !.offset !.set");
  check_offers("gfx900", in_kernel("        <|>"), ".offset .name !.size !.vgpr_count");
  check_offers("gfx900", in_kernel("      - .<|>"), ".offset .size");
  check_offers("gfx900", in_kernel("      - { .size: 8, .<|> }"), ".offset !.size");
  check_offers("gfx900", in_kernel("        .value_kind: <|>"), "global_buffer !.offset");
  check_offers("gfx900", ".amdgpu_metadata\r\n---\r\namdhsa.kernels: []\r\namd<|>", "amdhsa.version !amdhsa.kernels");
  CHECK(labels_at("gfx900", in_kernel("    # .<|>")) == "");
}

TEST_CASE("completion offers labels and symbols and macros") {
  CHECK(labels_at("gfx900", ".set n, 1\ntop:\n1:\ns_cbranch_scc0 <|>\n.Lend:\n") == "top .Lend");
  check_offers("gfx900", ".set small, 4\n.set large, 1000\nv_fma_f32 v0, <|>", "small !large");
  check_offers("gfx900", ".set small, 4\n.set large, 70000\nds_read_b32 v0, v1 offset:<|>", "small !large");
  check_offers("gfx900", ".include \"a.inc\"\n.set x, <|>", "shared N",
               {.files = {{"a.inc", "shared = 1\n"}}, .settings = {{"define", "N=2"}}});
  const std::string macro = ".macro copy dst, src=v9\n.endm\n";
  CHECK(after_accepting("gfx900", macro + "co<|>", "copy") == macro + "copy dst, v9");
  check_offers("gfx900", "co<|>\n" + macro, "!copy");
  check_offers("gfx900", macro + "copy v0, <|>", "src= !dst=");
  CHECK(labels_at("gfx900", ".macro m a:req b=1\n.irp i, 1, 2\ns_nop \\<|>") == "i a b @ ()");
  CHECK(labels_at("gfx900", macro + "s_nop \\<|>") == "");
}

TEST_CASE("completion is silent in comments and strings and after a finished word") {
  for (const std::string marked : {"s_nop 0 ; v_<|>", "// <|>", "/* a\n v_<|>\n*/", ".error \"v_<|>", "go:<|>",
                                   ".set <|>", "v_mov_b32 v[0]<|>", "s_waitcnt vmcnt(0)<|>"}) {
    CHECK_MESSAGE(labels_at("gfx900", marked) == "", marked);
  }
  check_offers("gfx900", "/* a\n*/ s_no<|>", "s_nop");
}

TEST_CASE("with several targets completion offers what all that reach the line take") {
  check_offers("gfx90a gfx1100", "v_<|>", "v_add_f32 !v_mfma_f32_4x4x1f32 !v_dual_mov_b32");
  check_offers("gfx90a gfx1100", "global_load_dword v0, v[2:3], off <|>", "glc !dlc !scc");
  check_offers("gfx90a gfx1100", ".if .amdgcn.gfx_generation_number == 9\n  v_mfma<|>\n.endif\n",
               "v_mfma_f32_4x4x1f32");
  CHECK(after_accepting("gfx90a gfx1100", "v_cmp_eq<|>", "v_cmp_eq_f32") == "v_cmp_eq_f32");
}

TEST_CASE("without a target completion offers what any might take") {
  check_offers("", "v_<|>", "v_add_f32");
  check_offers("", "v_mfma_f32_4<|>", "v_mfma_f32_4x4x1f32");
  check_offers("", "global_load_dword v0, v[2:3], off <|>", "glc sc0 th");
  check_offers("", "s_branch <|>\nend: s_endpgm", "end");
  CHECK(signature_at("", ".macro m a, b\n.endm\nm 1, <|>") == "m a, <b>");
}

TEST_CASE("completion reads the line from newer text than the last check") {
  const auto snapshots = snapshots_of("gfx900", ".set early, 1\ns_nop 0\n.set late, 2\n");
  const Cursor cursor = cursor_in(
      snapshots, "; a long new comment that moves everything down\n.set early, 1\ns_nop <|>0\n.set late, 2\n");
  CHECK(labels_of(completion::complete(snapshots, cursor)) == "early");
}

TEST_CASE("a long list is cut but keeps the best match") {
  std::string labels;
  for (int number = 3000; number > 0; --number) labels += "L" + std::to_string(number) + ":\n";
  const List cut = list_at("gfx900", labels + "s_branch L1<|>");
  CHECK(cut.items.size() == completion::item_limit);
  CHECK(cut.items[0].label == "L1");
  CHECK(cut.is_incomplete);
  CHECK_FALSE(list_at("gfx900", labels + "s_branch L12<|>").is_incomplete);
}

TEST_CASE("what the assembler names has documentation") {
  for (const std::string marked :
       {"v_add_f32<|>", "s_mov_b64 ex<|>", "global_load_b32 v0, v[2:3], off <|>",
        "global_load_b32 v0, v[2:3], off th:<|>", "s_getreg_b32 s0, <|>", "s_getreg_b32 s0, hwreg(<|>", ".if<|>",
        ".amdhsa_kernel k\n<|>", ".amdgpu_metadata\n<|>"}) {
    const List list = list_at("gfx1200", marked);
    CHECK_MESSAGE(!list.items.empty(), marked);
    for (const Item& item : list.items)
      CHECK_MESSAGE(completion::documentation_of(item.kind, item.subject, item.target).has_value(), item.label);
  }
}

TEST_CASE("signature help follows the operand and chooses the form") {
  CHECK(signature_at("gfx900", "v_add_f32 <|>") == "v_add_f32_e32 <vdst>, src0, src1");
  CHECK(signature_at("gfx900", "V_ADD_F32 v0, v<|>1, v2") == "v_add_f32_e32 vdst, <src0>, src1");
  CHECK(signature_at("gfx900", "v_add_f32 v0, v1, s2<|>") == "v_add_f32_e64 vdst, src0, <src1> [clamp] [mul:1|2|4]");
  CHECK(signature_at("gfx900", "v_add_f32 v0, v1, v2 div:<|>") == "v_add_f32_e64 vdst, src0, src1 [clamp] [<div:1|2>]");
  CHECK(signature_at("gfx900", "v_cmp_eq_f32 v0, v<|>") == "v_cmp_eq_f32_e32 src0, <src1>");
  CHECK(
      signature_at("gfx900", "global_load_dword v0, v[2:3], <|>").starts_with("global_load_dword vdst, vaddr, <off>"));
  CHECK(signature_at("gfx900", "global_load_dword v0, v2, <|>").starts_with("global_load_dword vdst, vaddr, <saddr>"));
  CHECK(signature_at("gfx1100", "v_dual_mov_b32 v0, v1 :: v_dual_add_f32 v1, <|>") ==
        "v_dual_add_f32 vdst, <src0>, vsrc1");
  for (const std::string marked : {"v_add<|>", "v_add_f32 v0 ; <|>", "no_such <|>", "s_barrier <|>"})
    CHECK(signature_at("gfx900", marked) == "none");
}

TEST_CASE("signature help reads a macro call as the assembler does") {
  const std::string macro = ".macro m a:req, b=4, rest:vararg\n.endm\n";
  CHECK(signature_at("gfx900", macro + "m <|>") == "m <a:req>, b=4, rest:vararg");
  CHECK(signature_at("gfx900", macro + "m 1 <|>") == "m a:req, <b=4>, rest:vararg");
  CHECK(signature_at("gfx900", macro + "m 1 + <|>") == "m <a:req>, b=4, rest:vararg");
  CHECK(signature_at("gfx900", macro + "m (1, 2<|>") == "m <a:req>, b=4, rest:vararg");
  CHECK(signature_at("gfx900", macro + "m b=<|>") == "m a:req, <b=4>, rest:vararg");
  CHECK(signature_at("gfx900", macro + "m b=1, a<|>=2") == "m <a:req>, b=4, rest:vararg");
  CHECK(signature_at("gfx900", macro + "m 1,, 3, 4, <|>") == "m a:req, b=4, <rest:vararg>");
}

TEST_CASE("signature help follows the arguments of a symbolic operand") {
  CHECK(signature_at("gfx900", "s_getreg_b32 s0, hwreg(HW_REG_MODE, <|>") == "hwreg(register, <offset>, size)");
  CHECK(signature_at("gfx900", "s_sendmsg sendmsg(<|>)") == "sendmsg(<message>, operation, stream)");
  CHECK(signature_at("gfx900", "ds_swizzle_b32 v0, v1 offset:swizzle(BROADCAST, 4, <|>") ==
        "swizzle(BROADCAST, group_size, <lane>)");
}

TEST_CASE("completion and signature help take a cursor anywhere in damaged lines") {
  const std::string head = ".set n, 4\n.macro m a, b=1\n.endm\n";
  const std::vector<std::string> lines{
      "go: v_dual_fmaak_f32 v0, -|v[n+1]|, v2, 0x1234 :: v_dual_mov_b32 v1, s[n:n+1] ; é",
      "image_sample v[0:3], [v4, v5], s[0:7], s[8:11] dmask:0xf dim:2D th:TH_LOAD_NT",
      "v_pk_add_f16 v0, sext(v1), \\a op_sel:[1,0] /* c */ clamp",
      "s_delay_alu instid0(NO_DEP) | instskip(NEXT)",
      "ds_swizzle_b32 v0, v1 offset:swizzle(BITMASK_PERM, \"01pip\")",
      "m b=hwreg(1, 2), <a b> tbuffer_load_format_x format:[BUF_FMT_32_FLOAT]",
      ".amdgpu_metadata\r\namdhsa.kernels:\n  - { .name: k, .args: [] }\n"};
  std::mt19937 random(1);
  const auto snapshots = snapshots_of("gfx1201", head);
  for (int round = 0; round < 1500; ++round) {
    std::string line = lines[random() % lines.size()];
    line.erase(random() % line.size(), random() % 6);
    line.insert(random() % line.size(), 1, "[](),:|-\\\" =."[random() % 13]);
    const Cursor cursor{make_source("k.s", head + line),
                        static_cast<Offset>(head.size() + random() % (line.size() + 1))};
    CAPTURE(line);
    CAPTURE(cursor.offset - head.size());
    CHECK(completion::complete(snapshots, cursor).replaced.touches(cursor.offset));
    const std::optional<SignatureHelp> help = signature_help(snapshots, cursor);
    CHECK((!help || help->active < help->signatures.size()));
  }
}

}  // namespace
}  // namespace gfxasm::test::ide_completion
