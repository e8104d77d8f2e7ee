#include "isa/modifier_meanings.h"

#include <doctest/doctest.h>

#include "base/strings.h"
#include "support/llvm_mc.h"

namespace gfxasm::isa::isa_modifier_meanings {
namespace {

/// Assembles `line` and returns, joined, what `ask` says of it.
template <typename Ask>
std::string answer(std::string_view chip, const std::string& line, Ask ask) {
  const Target target = test::target_named(chip);
  const test::OracleLine encoded = test::llvm_mc_encode(target, {line}).at(0);
  REQUIRE_MESSAGE(!encoded.bytes.empty(), encoded.text);
  return joined(ask(EncodedInstruction{target, encoded.text, encoded.bytes}), "; ");
}

std::string modifier(std::string_view chip, const std::string& line, std::string_view name) {
  return answer(chip, line, [&](const EncodedInstruction& encoded) { return modifier_meaning(encoded, name); });
}

std::string operand(std::string_view chip, const std::string& line, size_t index) {
  return answer(chip, line, [&](const EncodedInstruction& encoded) { return operand_meaning(encoded, index); });
}

TEST_CASE("op_sel names the half of each register") {
  CHECK(modifier("gfx900", "v_fma_f16 v0, v1, -v2, v3 op_sel:[1,0,0,1]", "op_sel") ==
        "src0 is the high half of v1; src1 is the low half of v2; src2 is the low half of v3; "
        "the result goes to the high half of v0");
  CHECK(modifier("gfx900", "v_mad_u32_u16 v0, v1, v2, v3 op_sel:[0,1,0,0]", "op_sel") ==
        "src0 is the low half of v1; src1 is the high half of v2");
  CHECK(modifier("gfx900", "v_fma_f32 v0, v1, v2, v3", "op_sel").empty());
  CHECK(contains(modifier("gfx900", "v_alignbit_b32 v5, v1, v2, v3 op_sel:[1,1,0,0]", "op_sel"), "unverified"));
  CHECK(modifier("gfx942", "v_cvt_sr_fp8_f32 v1, v2, v3 op_sel:[0,0,1,1]", "op_sel") ==
        "the result goes to byte 3 of v1");
  CHECK(modifier("gfx1030", "v_permlane16_b32 v1, v2, s3, s4 op_sel:[1,0]", "op_sel") ==
        "inactive lanes can be read (fi)");
}

TEST_CASE("packed and mixed instructions read their selectors in their own ways") {
  CHECK(modifier("gfx900", "v_pk_add_f16 v0, v1, v2 op_sel_hi:[0,1]", "op_sel_hi") ==
        "the high result reads the low half of v1; the high result reads the high half of v2");
  CHECK(modifier("gfx90a", "v_pk_add_f32 v[0:1], v[2:3], s[4:5] op_sel:[1,0]", "op_sel") ==
        "the low result reads v3, the high half of v[2:3]; the low result reads s4, the low half of s[4:5]");
  CHECK(modifier("gfx906", "v_fma_mix_f32 v0, v1, v2, v3 op_sel:[1,0,0] op_sel_hi:[1,1,0]", "op_sel_hi") ==
        "src0 is an f16, the high half of v1; src1 is an f16, the low half of v2; src2 is an f32, all of v3");
  CHECK(modifier("gfx900", "v_pk_add_f16 v0, v1, v2 neg_hi:[0,1]", "neg_hi") == "v2 is negated for the high result");
  CHECK(modifier("gfx1100", "v_dot4_i32_iu8 v0, v1, v2, v3 neg_lo:[1,0,0]", "neg_lo") ==
        "v1 holds signed integers; v2 holds unsigned integers");
}

TEST_CASE("a matrix format says how many registers it needs") {
  CHECK(modifier("gfx1250", "v_wmma_f32_16x16x128_f8f6f4 v[0:7], v[8:19], v[24:39], 0 matrix_a_fmt:MATRIX_FMT_FP6",
                 "matrix_a_fmt") == "MATRIX_FMT_FP6: 6-bit floats (E2M3), in 12 VGPRs (v[8:19])");
  const std::string scaled =
      "v_mfma_scale_f32_16x16x128_f8f6f4 v[0:3], v[4:11], v[12:15], 0, v20, v21 op_sel:[1,0,0] op_sel_hi:[1,1,0] "
      "blgp:4";
  CHECK(modifier("gfx950", scaled, "blgp") == "B is FP4 (E2M1), in 4 registers");
  CHECK(modifier("gfx950", scaled, "op_sel") == "the scale of A is byte 3 of v20; the scale of B is byte 2 of v21");
}

TEST_CASE("offsets are given in bytes") {
  CHECK(modifier("gfx900", "ds_read2st64_b64 v[0:3], v4 offset1:3", "offset1") == "+1536 bytes (3 x 512 bytes)");
  CHECK(modifier("gfx1200", "ds_store_2addr_b32 v0, v1, v2 offset0:2", "offset0") == "+8 bytes (2 x 4 bytes)");
  CHECK(modifier("gfx900", "global_load_dword v0, v[2:3], off offset:-16", "offset") == "-16 bytes");
  CHECK(operand("gfx600", "s_load_dword s0, s[2:3], 4", 2) == "+16 bytes (4 dwords)");
}

TEST_CASE("cache modifiers depend on the kind of access") {
  CHECK(modifier("gfx900", "flat_atomic_add v0, v[2:3], v1 glc", "glc") == "the old value is returned");
  CHECK(modifier("gfx942", "flat_load_dword v0, v[2:3] sc0 sc1", "sc1") == "sc0 and sc1: system scope");
  CHECK(modifier("gfx1200", "flat_load_b32 v0, v[2:3] th:TH_LOAD_LU", "th").starts_with("TH_LOAD_LU"));
  CHECK(modifier("gfx1200", "flat_store_b32 v[2:3], v0 th:TH_STORE_BYPASS scope:SCOPE_SYS", "th")
            .starts_with("TH_STORE_BYPASS"));
  CHECK(describe_modifier("dlc", test::target_named("gfx1030")) !=
        describe_modifier("dlc", test::target_named("gfx1100")));
  CHECK(!describe_modifier("hwreg", test::target_named("gfx900")));
}

TEST_CASE("masks and truth tables are spelt out") {
  CHECK(modifier("gfx900", "v_mov_b32 v0, v1 row_shr:1 row_mask:0xa", "row_mask") ==
        "only lanes 16-31 and 48-63 are written");
  CHECK(modifier("gfx900", "image_load v[0:1], v2, s[8:15] dmask:9", "dmask") == "x and w, in v[0:1]");
  CHECK(modifier("gfx950", "v_bitop3_b32 v0, v1, v2, v3 bitop3:0x96", "bitop3") == "v1 ^ v2 ^ v3");
  CHECK(modifier("gfx950", "v_bitop3_b32 v0, v1, v2, v3 bitop3:0xca", "bitop3") == "(v1 & v2) | (~v1 & v3)");
}

TEST_CASE("a constant is inline or literal and has three readings") {
  CHECK(operand("gfx900", "v_add_f32 v0, 1.0, v1", 1) ==
        "inline constant: it costs no bytes; hex 0x3f800000; decimal 1065353216; float 1.0 as f32");
  CHECK(operand("gfx900", "v_add_f16 v0, -1.5, v1", 1) ==
        "literal: it adds 4 bytes to the instruction; hex 0xbe00; decimal -16896 (48640 unsigned); float -1.5 as f16");
  CHECK(contains(operand("gfx900", "v_rcp_f64 v[0:1], 1.5", 1), "hex 0x3ff8000000000000"));
  CHECK(contains(operand("gfx1250", "v_rcp_f64 v[0:1], 1.1", 1), "8 bytes"));
  CHECK(contains(operand("gfx906", "v_fma_mix_f32 v0, 1.0, v1, v2 op_sel_hi:[1,0,0]", 1), "hex 0x3c00;"));
  CHECK(contains(operand("gfx906", "v_fma_mix_f32 v0, 1.0, v1, v2", 1), "hex 0x3f800000"));
  CHECK(contains(operand("gfx1030", "v_fmaak_f32 v0, v1, v2, 0.1", 3), "float 0.1 as f32"));
}

TEST_CASE("a literal of 32 bits is widened as its 64-bit operand's type says") {
  const std::string_view with_sign =
      "their sign, since the operand is a signed integer; hex 0xffffffffffffff9c; decimal -100 ";
  const std::string_view with_zeros =
      "zeros, since the operand is no signed integer; hex 0x00000000ffffff9c; decimal 4294967196;";
  CHECK(contains(operand("gfx900", "s_ashr_i64 s[0:1], -100, 1", 1), with_sign));
  CHECK(contains(operand("gfx1030", "v_mad_i64_i32 v[0:1], null, v2, v3, -100", 4), with_sign));
  CHECK(contains(operand("gfx900", "s_mov_b64 s[0:1], -100", 1), with_zeros));
  CHECK(contains(operand("gfx1030", "v_mad_u64_u32 v[0:1], null, v2, v3, -100", 4), with_zeros));
  CHECK(contains(operand("gfx900", "s_ashr_i64 s[0:1], s[2:3], -100", 2), "instruction; hex 0xffffff9c;"));
  CHECK(contains(operand("gfx1250", "s_mov_b64 s[0:1], -100", 1), "instruction; hex 0xffffffffffffff9c;"));
}

TEST_CASE("an operand says what is done to it") {
  CHECK(operand("gfx900", "v_add_f32 v0, -|v1|, v2", 1) == "v1; src0 is read as its absolute value; src0 is negated");
  CHECK(operand("gfx900", "v_mov_b32 v0, sext(v1) src0_sel:BYTE_2", 1) ==
        "v1; BYTE_2: bits 23:16 of v1; src0 is sign-extended");
  CHECK(operand("gfx900", "v_cmp_eq_f32 vcc, v0, v1", 0) == "implied by the opcode: it has no bits");
}

TEST_CASE("a raw immediate is spelt out for its target") {
  CHECK(operand("gfx900", "s_waitcnt 0xc07f", 0) ==
        "lgkmcnt(0): waits for all LDS, GDS, scalar memory and message operations; no wait for vmcnt or expcnt");
  CHECK(operand("gfx1100", "s_waitcnt 0xc07f", 0).starts_with("vmcnt(48)"));
  CHECK(operand("gfx1200", "s_wait_loadcnt_dscnt 0x200", 0) ==
        "loadcnt(2): waits until at most 2 of the vector memory loads are pending; dscnt(0): waits for all LDS "
        "operations");
  CHECK(operand("gfx1250", "s_set_vgpr_msb 0x42", 0) ==
        "src0 uses v512-v767; src1 uses v0-v255; src2 uses v0-v255; dst uses v256-v511");
}

}  // namespace
}  // namespace gfxasm::isa::isa_modifier_meanings
