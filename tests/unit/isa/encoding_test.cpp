#include "isa/encoding.h"

#include <doctest/doctest.h>

#include "support/llvm_mc.h"

namespace gfxasm::isa::isa_encoding {
namespace {

void check_names(std::string_view chip, const std::vector<std::pair<std::string, std::string>>& cases) {
  const Target target = test::target_named(chip);
  std::vector<std::string> lines;
  lines.reserve(cases.size());
  for (const auto& [name, line] : cases) lines.push_back(line);
  const std::vector<test::OracleLine> encoded = test::llvm_mc_encode(target, lines);
  for (size_t index = 0; index < cases.size(); ++index) {
    INFO(encoded[index].text);
    CHECK(std::string(encoding_name(target, encoded[index].bytes)) == cases[index].first);
  }
}

TEST_CASE("the bytes tell the encoding") {
  check_names("gfx600", {{"SMRD", "s_load_dword s0, s[2:3], 1"}, {"VOP3", "v_add_i32 v0, s[0:1], v1, v2"}});
  check_names("gfx950", {{"SOPK", "s_movk_i32 s0, 1"},
                         {"VOP2 DPP", "v_add_f32 v0, v1, v2 row_shl:1"},
                         {"VOP1 SDWA", "v_mov_b32 v0, v1 dst_sel:BYTE_0"},
                         {"FLAT", "global_load_dword v0, v[2:3], off"},
                         {"VOP3P", "v_mfma_ld_scale_b32 v0, v1"},
                         {"VOP3PX2", "v_mfma_scale_f32_16x16x128_f8f6f4 v[0:3], v[4:11], v[12:19], 0, v20, v21"}});
  check_names("gfx1250", {{"VOP3 DPP8", "v_fma_f32 v0, v1, v2, v3 dpp8:[0,1,2,3,4,5,6,7]"},
                          {"VGLOBAL", "global_load_b32 v0, v[2:3], off"},
                          {"VOPD", "v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v2"},
                          {"VOPD3", "v_dual_fma_f32 v0, v1, v2, v3 :: v_dual_mov_b32 v1, v2"},
                          {"VOP3PX2", "v_wmma_scale_f32_16x16x128_f8f6f4 v[0:7], v[8:23], v[24:39], 0, s0, s1"}});
}

TEST_CASE("bytes that are no instruction have no encoding") {
  const Target target = test::target_named("gfx900");
  CHECK(encoding_name(target, {}).empty());
  CHECK(encoding_name(target, std::vector<std::uint8_t>{1, 2, 3}).empty());
  CHECK(encoding_name(target, std::vector<std::uint8_t>{0xff, 0xff, 0xff, 0xff}).empty());
}

}  // namespace
}  // namespace gfxasm::isa::isa_encoding
