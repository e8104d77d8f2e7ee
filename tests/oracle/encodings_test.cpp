#include <doctest/doctest.h>

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "ide/hover.h"
#include "program/trial.h"
#include "support/check.h"
#include "support/llvm_mc.h"

namespace gfxasm::test::oracle_encodings {
namespace {

/// Requires that gfxasm and llvm-mc accept the same of `lines`, with the same bytes.
std::vector<TrialResult> encode_like_llvm_mc(const isa::Target& target, const std::vector<std::string>& lines) {
  std::vector<Trial> trials;
  trials.reserve(lines.size());
  for (const std::string& line : lines) trials.push_back({line});
  std::vector<TrialResult> ours = *run_trials(assembler(), target, trials);
  const std::vector<OracleLine> theirs = llvm_mc_encode(target, lines);
  for (size_t index = 0; index < lines.size(); ++index) {
    CAPTURE(lines[index]);
    CHECK(hex_bytes(ours[index].bytes) == hex_bytes(theirs[index].bytes));
  }
  return ours;
}

std::string hover_on(std::string_view target, const std::string& line) {
  Snapshot snapshot(analyse(target, line));
  REQUIRE(!snapshot.program().has_errors());
  return to_plain_text(hover_at(snapshot, {snapshot.analysis().file, 1}).value().page);
}

std::string tuple(int first, int size) {
  return formatted("v[{}:{}]", first, first + size - 1);
}

/// Every pair of formats, and then every other modifier with each value that is worth asking LLVM about.
std::vector<std::string> scaled_wmma_lines(const std::string& mnemonic, const std::string& scales) {
  const std::vector<std::pair<std::string, int>> formats{
      {"FP8", 16}, {"BF8", 16}, {"FP6", 12}, {"BF6", 12}, {"FP4", 8}};
  std::vector<std::string> lines;
  for (const auto& [a_format, a_size] : formats) {
    for (const auto& [b_format, b_size] : formats) {
      lines.push_back(formatted("{} v[0:7], {}, {}, v[40:47], {} matrix_a_fmt:MATRIX_FMT_{} matrix_b_fmt:MATRIX_FMT_{}",
                                mnemonic, tuple(8, a_size), tuple(24, b_size), scales, a_format, b_format));
    }
  }
  const std::string plain = formatted("{} v[0:7], v[8:23], v[24:39], v[40:47], {} ", mnemonic, scales);
  for (const std::string matrix : {"matrix_a", "matrix_b"}) {
    for (const std::string ending :
         {"_scale:MATRIX_SCALE_ROW0", "_scale:MATRIX_SCALE_ROW1", "_scale_fmt:MATRIX_SCALE_FMT_E8",
          "_scale_fmt:MATRIX_SCALE_FMT_E5M3", "_scale_fmt:MATRIX_SCALE_FMT_E4M3", "_reuse"}) {
      lines.push_back(plain + matrix + ending);
    }
  }
  for (int bits = 0; bits < 8; ++bits) {
    for (const std::string name : {"neg_lo", "neg_hi"})
      lines.push_back(formatted("{}{}:[{},{},{}]", plain, name, bits & 1, bits >> 1 & 1, bits >> 2));
  }
  return lines;
}

}  // namespace

TEST_CASE("the align instructions take op_sel on gfx9 and gfx10") {
  const std::vector<std::string> lines{"v_alignbit_b32 v5, v1, v2, v3 op_sel:[1,1]",
                                       "v_alignbyte_b32 v5, v1, v2, v3 op_sel:[1,0,1,1]"};
  CHECK(hex_bytes(encode_like_llvm_mc(target_named("gfx900"), lines)[0].bytes) == "05 18 ce d1 01 05 0e 04");
  for (const char* const target : {"gfx90a", "gfx1010", "gfx1030"}) {
    CHECK(std::ranges::all_of(encode_like_llvm_mc(target_named(target), lines), &TrialResult::is_accepted));
  }
  for (const char* const target : {"gfx700", "gfx803"}) {
    CHECK(std::ranges::none_of(encode_like_llvm_mc(target_named(target), lines), &TrialResult::is_accepted));
    for (const std::string& line : lines) {
      const Analysis analysis = analyse(target, line);
      REQUIRE(analysis.diagnostics.size() == 1);
      CHECK(analysis.diagnostics[0].place.range.begin == line.find("op_sel"));
    }
  }
}

TEST_CASE("scaled WMMA encodes to 16 bytes and decodes back with every modifier") {
  const isa::Target target = target_named("gfx1250");
  for (const auto& [mnemonic, scales] : {std::pair{"v_wmma_scale_f32_16x16x128_f8f6f4", "v48, s2"},
                                         std::pair{"v_wmma_scale16_f32_16x16x128_f8f6f4", "v[48:49], s[2:3]"}}) {
    size_t accepted = 0;
    for (const TrialResult& result : encode_like_llvm_mc(target, scaled_wmma_lines(mnemonic, scales))) {
      if (!result.is_accepted()) continue;
      ++accepted;
      CHECK(result.bytes.size() == 16);
      CHECK(assembler().disassemble(target, result.bytes)->at(0).text == result.canonical);
    }
    CHECK(accepted >= 25 + 12 + 4);
    const std::string contradiction =
        formatted("{} v[0:7], v[8:23], v[24:39], v[40:47], {} matrix_b_fmt:MATRIX_FMT_FP6", mnemonic, scales);
    CHECK(!encode_like_llvm_mc(target, {contradiction})[0].is_accepted());
    CHECK(analyse("gfx1250", contradiction).diagnostics.at(0).severity == Severity::Error);
  }
}

TEST_CASE("an SGPR as the second source is promoted to VOP3 and hover says why") {
  for (const std::string target : {"gfx803", "gfx942", "gfx1100"}) {
    const std::string mask = target == "gfx1100" ? "vcc_lo" : "vcc";
    for (const std::string& start :
         {std::string("v_mul_u32_u24 v0"), "v_cmp_eq_u32 " + mask, "v_cmp_gt_u32 " + mask, "v_cmp_ge_u32 " + mask}) {
      const std::vector<TrialResult> results =
          encode_like_llvm_mc(target_named(target), {start + ", v1, s2", start + ", s2, v1"});
      CHECK(results[0].bytes.size() == 8);
      CHECK(results[1].bytes.size() == 4);
      CHECK(contains(hover_on(target, start + ", v1, s2"),
                     "promoted to VOP3, so it takes 8 bytes rather than 4: the second source, s2, is an SGPR"));
      CHECK(!contains(hover_on(target, start + ", s2, v1"), "promoted"));
    }
  }
}

TEST_CASE("hover gives each other reason for a promotion and none for a chosen VOP3") {
  CHECK(contains(hover_on("gfx942", "v_cmp_eq_u32 s[0:1], v1, v2"), "the lane mask goes to s[0:1]"));
  CHECK(contains(hover_on("gfx803", "v_addc_u32 v0, vcc, v1, v2, s[4:5]"), "the lane mask comes from s[4:5]"));
  CHECK(contains(hover_on("gfx942", "v_add_f32 v0, -v1, 1.0 clamp"),
                 "1.0, is a constant, and VOP2 takes only a VGPR there; -v1 has"));
  CHECK(contains(hover_on("gfx1100", "v_cmpx_eq_u32 v1, s2"), "the second source, s2,"));
  CHECK(contains(hover_on("gfx1100", "v_add_f16 v0.l, v200.l, v1.l"), "v200.l is past v127"));
  CHECK(!contains(hover_on("gfx942", "v_add_f32_e64 v0, v1, s2"), "promoted"));
  CHECK(!contains(hover_on("gfx942", "v_fma_f32 v0, v1, s2, v3"), "promoted"));
}

TEST_CASE("16-bit operands are accepted with and without a half on gfx11 and gfx12") {
  for (const char* const target : {"gfx1100", "gfx1151", "gfx1200", "gfx1250"}) {
    const std::vector<std::string> lines{"v_cvt_f16_f32 v0.l, v1", "v_cvt_f16_f32 v0, v1",
                                         "v_lshlrev_b16 v0.l, 2, v1.l", "v_lshlrev_b16 v0, 2, v1"};
    CHECK(std::ranges::all_of(encode_like_llvm_mc(target_named(target), lines), &TrialResult::is_accepted));
    check_lint(target, joined(lines, "\n"));
  }
}

TEST_CASE("a constant that looks like an inline code decodes as the number that it is") {
  for (const auto& [target, line] :
       {std::pair{"gfx1030", "v_fmaak_f32 v0, v1, v2, 0xf2"}, std::pair{"gfx900", "v_madmk_f32 v0, v1, 0x80, v2"},
        std::pair{"gfx1100", "v_dual_fmaak_f32 v0, v1, v2, 0xf2 :: v_dual_mov_b32 v3, v4"}}) {
    const std::vector<std::uint8_t> bytes = encode_like_llvm_mc(target_named(target), {line})[0].bytes;
    CHECK(assembler().disassemble(target_named(target), bytes)->at(0).text == line);
  }
}

}  // namespace gfxasm::test::oracle_encodings
