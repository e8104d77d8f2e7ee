// Kernels against their descriptors and metadata.
#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "support/check.h"
#include "support/kernel_text.h"
#include "support/paths.h"

namespace gfxasm::test::lint_kernels {
namespace {

std::vector<Diagnostic> findings_in(std::string_view target, std::string_view source, const Setup& setup = {}) {
  static const std::set<std::string> rules{"too-few-registers",     "wave-size-mismatch",    "metadata-mismatch",
                                           "overlapping-arguments", "argument-past-segment", "lds-past-allocation",
                                           "overwritten-carry",     "generous-allocation"};
  std::vector<Diagnostic> found = analyse(target, source, setup).diagnostics;
  std::erase_if(found,
                [](const Diagnostic& each) { return each.severity != Severity::Error && !rules.contains(each.rule); });
  return found;
}

/// "severity: underlined text -> the fix's texts", for each finding. The fix must leave none of its rule.
std::string verdict(std::string_view target, const std::string& source, const Setup& setup = {}) {
  std::vector<std::string> verdicts;
  for (const Diagnostic& found : findings_in(target, source, setup)) {
    verdicts.push_back(formatted("{}: {}", name_of(found.severity), found.place.text()));
    if (found.severity == Severity::Error) verdicts.back() += " " + found.message;
    if (found.fixes.empty()) continue;
    std::string fixed = source;
    std::vector<std::string> texts;
    for (auto edit = found.fixes[0].edits.rbegin(); edit != found.fixes[0].edits.rend(); ++edit) {
      fixed.replace(edit->place.range.begin, edit->place.range.size(), edit->text);
      texts.insert(texts.begin(), edit->text);
    }
    verdicts.back() += " -> " + joined(texts, " ");
    for (const Diagnostic& left : findings_in(target, fixed, setup)) {
      INFO(fixed, left.message);
      CHECK((left.rule != found.rule && left.severity != Severity::Error));
    }
  }
  return joined(verdicts, "\n");
}

std::string counts(int vgprs, int sgprs, std::string_view more = "") {
  return formatted("next_free_vgpr {}; next_free_sgpr {};{}", vgprs, sgprs, more);
}

std::string metadata(std::string_view from = "k", std::string_view to = "k") {
  std::string text = R"(.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: k
    .symbol: 'k.kd'
    .kernarg_segment_size: 12
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 1
    .vgpr_count: 1
    .max_flat_workgroup_size: 256
    .args:
      - {.name: out, .offset: 0, .size: 8, .value_kind: global_buffer}
      - {.offset: 8, .size: 4, .value_kind: by_value}
.end_amdgpu_metadata
)";
  return text.replace(text.find(from), from.size(), to);
}

TEST_CASE("each kernel case about descriptors or carries is named") {
  std::ifstream file(source_path("tests/cases/mistakes.jsonl"));
  size_t count = 0;
  for (std::string line; std::getline(file, line);) {
    const nlohmann::json each = nlohmann::json::parse(line);
    if (each["kind"] != "kernel" || each["id"] == "kernel-without-endpgm") continue;
    ++count;
    INFO(line);
    const std::string target = each["target"];
    const Setup setup{.wave_size = each["wave"]};
    const std::vector<Diagnostic> found = analyse(target, each["bad"].get<std::string>(), setup).diagnostics;
    REQUIRE(found.size() == 1);
    CHECK(found[0].place.file->line_of(found[0].place.range.begin) + 1 == each["line"].get<unsigned>());
    CHECK(std::string(name_of(found[0].severity)) == each["severity"].get<std::string>());
    CHECK(!found[0].notes.empty());
    for (const std::string choices : each["must_mention"]) {
      CHECK(std::ranges::any_of(split(choices, "|"),
                                [&](std::string_view word) { return contains(lower_case(found[0].message), word); }));
    }
    CHECK(analyse(target, each["good"].get<std::string>(), setup).diagnostics.empty());
  }
  CHECK(count == 4);
}

TEST_CASE("vector registers are held against the allocation") {
  const auto on = [](std::string_view target, std::string_view code, int vgprs, std::string_view more = "") {
    return verdict(target, kernel_text(code, counts(vgprs, 8, more)));
  };
  CHECK(on("gfx906", "v_mov_b32 v7, 0", 8) == "");
  CHECK(on("gfx906", "v_mov_b32 v8, 0", 8) == "warning: .amdhsa_next_free_vgpr 8 -> 9");
  CHECK(on("gfx906", "v_mov_b32 v7, 0", 5) == "info: .amdhsa_next_free_vgpr 5 -> 8");
  CHECK(on("gfx906", ".long 0x7e280280", 8) == "warning: .amdhsa_next_free_vgpr 8 -> 21");
  CHECK(on("gfx906", "s_call_b64 s[4:5], f\ns_endpgm\nf: v_mov_b32 v30, 0\ns_setpc_b64 s[4:5]", 8) ==
        "warning: .amdhsa_next_free_vgpr 8 -> 31");
  CHECK(on("gfx906", "s_endpgm\nv_mov_b32 v30, 0", 8) == "");
  CHECK(on("gfx1100", "v_mov_b32 v200, 0", 8) == "warning: .amdhsa_next_free_vgpr 8 -> 201");
  CHECK(on("gfx1250", "s_set_vgpr_msb 0x40\nv_mov_b32 v1, 0", 16) == "warning: .amdhsa_next_free_vgpr 16 -> 258");
  CHECK(on("gfx1200", "s_alloc_vgpr 64\nv_mov_b32 v60, 0", 16) == "");

  const std::string_view a15 = "v_accvgpr_write_b32 a15, v7";
  CHECK(on("gfx908", a15, 16) == "");
  CHECK(on("gfx908", a15, 8) == "warning: .amdhsa_next_free_vgpr 8 -> 16");
  CHECK(on("gfx90a", a15, 24, "accum_offset 8") == "");
  CHECK(on("gfx90a", a15, 16, "accum_offset 8") == "warning: .amdhsa_next_free_vgpr 16 -> 24");
  CHECK(on("gfx942", a15, 20, "accum_offset 4") == "warning: .amdhsa_accum_offset 4 -> 24 8");
  CHECK(on("gfx942", "v_mov_b32 v200, 0", 8, "accum_offset 8") == "warning: .amdhsa_next_free_vgpr 8 -> 201");
  CHECK(on("gfx942", "v_mov_b32 v63, 0", 64, "accum_offset 48") == "");
}

TEST_CASE("scalar registers are held against the allocation and its reserves") {
  const auto on = [](std::string_view target, std::string_view code, int sgprs, std::string_view more = "") {
    return verdict(target, kernel_text(code, counts(4, sgprs, more)));
  };
  CHECK(on("gfx906", "s_mov_b64 s[40:41], 0", 8) == "warning: .amdhsa_next_free_sgpr 8 -> 42");
  CHECK(on("gfx906", "s_mov_b32 s15, 0", 10) == "info: .amdhsa_next_free_sgpr 10 -> 16");
  CHECK(on("gfx906", "s_mov_b32 s15, vcc_lo", 10) == "warning: .amdhsa_next_free_sgpr 10 -> 16");
  CHECK(on("gfx1030", "s_mov_b32 s90, 0", 8) == "");
  const std::string_view none = "reserve_vcc 0; reserve_flat_scratch 0";
  CHECK(on("gfx803", "v_cmp_eq_u32 vcc, s15, v0", 16, none) == "warning: .amdhsa_reserve_vcc 0 -> 1");
  CHECK(on("gfx803", "v_cmp_eq_u32 vcc, s9, v0", 10, none) == "info: .amdhsa_reserve_vcc 0 -> 1");
  CHECK(on("gfx803", "v_cmp_eq_u32 vcc, s15, v0", 16, "reserve_vcc 0") == "");
  CHECK(on("gfx803", "s_mov_b32 flat_scratch_lo, s15", 16, none) == "warning: .amdhsa_reserve_flat_scratch 0 -> 1");
  CHECK(on("gfx803", "flat_store_dword v[0:1], v2", 16, none) == "");
}

TEST_CASE("a fix that replaces a symbol is unsafe") {
  const auto safety = [](std::string_view count) {
    const std::string fields = formatted("next_free_vgpr {}; next_free_sgpr 8", count);
    return findings_in("gfx906", ".set n, 4\n" + kernel_text("v_mov_b32 v9, 0", fields)).at(0).fixes.at(0).safety;
  };
  CHECK(safety("4 // few") == FixSafety::Safe);
  CHECK(safety("n") == FixSafety::Unsafe);
  CHECK(verdict("gfx906", kernel_text("v_mov_b32 v9, s3",
                                      "next_free_vgpr .amdgcn.next_free_vgpr;"
                                      "next_free_sgpr .amdgcn.next_free_sgpr")) == "");
}

TEST_CASE("unused registers are reported only if they cost a wave") {
  const std::string_view code = "v_mov_b32 v7, s7";
  CHECK(verdict("gfx906", kernel_text(code, counts(24, 70))) == "");
  CHECK(verdict("gfx906", kernel_text(code, counts(28, 8))) == "hint: .amdhsa_next_free_vgpr 28 -> 8");
  CHECK(verdict("gfx906", kernel_text(code, counts(8, 100))) == "hint: .amdhsa_next_free_sgpr 100 -> 8");
  CHECK(verdict("gfx906", kernel_text(code, counts(256, 8, "group_segment_fixed_size 65536"))) == "");
  CHECK(verdict("gfx942", kernel_text(code, counts(512, 8, "accum_offset 256"))) ==
        "hint: .amdhsa_next_free_vgpr 512 -> 8 8");
  CHECK(verdict("gfx906", kernel_text("s_swappc_b64 s[4:5], s[0:1]", counts(256, 8))) == "");
  CHECK(verdict("gfx803", kernel_text("v_movrels_b32 v0, v1", counts(256, 8))) == "");
}

TEST_CASE("a wave size is held against the code's lane masks") {
  const auto on = [](std::string_view code, int flag, int wave_size) {
    return verdict("gfx1030", kernel_text(code, counts(4, 8, formatted("wavefront_size32 {}", flag))),
                   {.wave_size = wave_size});
  };
  CHECK(on("v_cmp_eq_u32 vcc_lo, 0, v0", 0, 0) == "warning: .amdhsa_wavefront_size32 0 -> 1");
  CHECK(on("v_cndmask_b32 v0, 0, 1, s4", 0, 32) == "warning: .amdhsa_wavefront_size32 0 -> 1");
  CHECK(on("v_cmp_eq_u32 vcc, 0, v0", 0, 0) == "");
  CHECK(on("s_and_saveexec_b64 s[0:1], s[2:3]", 1, 64) == "warning: .amdhsa_wavefront_size32 1 -> 0");
  CHECK(on("v_readfirstlane_b32 s0, v0", 0, 32) == "info: .amdhsa_wavefront_size32 0 -> 1");
}

TEST_CASE("metadata is held against the descriptor and itself") {
  const auto on = [](std::string_view fields, const std::string& listed) {
    return verdict("gfx906", kernel_text("s_nop 0", counts(4, 8, fields)) + listed);
  };
  CHECK(on("kernarg_size 16", metadata()) == "");
  CHECK(on("kernarg_size 8", metadata()) == "warning: .amdhsa_kernarg_size 8 -> 12");
  CHECK(on("kernarg_size 12", metadata("size: 12", "size: 16")) == "");
  CHECK(on("group_segment_fixed_size 64", metadata()) == "warning: .group_segment_fixed_size: 0 -> 64");
  CHECK(
      on("private_segment_fixed_size 4", metadata("private_segment_fixed_size: 0", "private_segment_fixed_size: 8")) ==
      "warning: .amdhsa_private_segment_fixed_size 4 -> 8");
  const std::string padded = metadata("group_segment_fixed_size: 0", "group_segment_fixed_size: 32");
  CHECK(on("group_segment_fixed_size 64", padded) == "info: .group_segment_fixed_size: 32 -> 64");
  CHECK(verdict("gfx906", kernel_text("ds_read_b32 v0, v0 offset:32", counts(4, 8, "group_segment_fixed_size 64")) +
                              padded) == "warning: .group_segment_fixed_size: 32 -> 64");
  CHECK(on("", metadata("size: 64", "size: 32")) == "warning: .wavefront_size: 32 -> 64");
  CHECK(on("", metadata("k.kd", "k")) == "warning: k -> k.kd");
  CHECK(on("", metadata("offset: 8", "offset: 4")) == "warning: .offset: 4 -> 8");
  CHECK(on("", metadata("size: 12", "size: 8")) == "warning: .kernarg_segment_size: 8 -> 12");
}

TEST_CASE("the address of the arguments is followed to its loads") {
  const auto on = [](std::string_view code, std::string_view target = "gfx906", std::string_view more = "") {
    return verdict(target, kernel_text(code, counts(4, 16,
                                                    "user_sgpr_dispatch_ptr 1; user_sgpr_kernarg_segment_ptr 1;"
                                                    "kernarg_size 12;") +
                                                 std::string(more)));
  };
  const std::string past = "warning: .amdhsa_kernarg_size 12 -> ";
  CHECK(on("s_load_dword s4, s[2:3], 8") == "");
  CHECK(on("s_load_dword s4, s[2:3], 12") == past + "16");
  CHECK(on("s_load_dword s4, s[2:3], 3", "gfx700") == past + "16");
  CHECK(on("s_load_b32 s4, s[2:3], 12", "gfx1201") == past + "16");
  CHECK(on("s_load_dword s4, s[0:1], 12") == "");
  CHECK(on("s_load_dword s4, s[2:3], s8 offset:12") == "");
  CHECK(on("s_mov_b64 s[8:9], s[2:3]\ns_add_u32 s8, s8, 8\ns_addc_u32 s9, s9, 0\ns_load_dword s4, s[8:9], 8") ==
        past + "20");
  CHECK(on("s_load_dwordx2 s[2:3], s[2:3], 0\ns_waitcnt 0\ns_load_dword s4, s[2:3], 64") == "");
  CHECK(on("s_cbranch_scc0 1f\ns_mov_b32 s2, s8\n1: s_load_dword s4, s[2:3], 64") == "");
  CHECK(on("s_load_dwordx4 s[4:7], s[2:3], 0\ns_waitcnt 0\ns_mov_b64 s[0:1], s[6:7]") == "");
  CHECK(on("s_load_dwordx8 s[8:15], s[2:3], 0\ns_waitcnt 0\nv_mov_b32 v0, s10") == "");
  CHECK(on("s_load_dwordx8 s[8:15], s[2:3], 0\ns_waitcnt 0\nv_mov_b32 v0, s12") == past + "32");
}

TEST_CASE("a kernel that preloads arguments also starts past its header") {
  const auto with = [](std::string_view code, int length) {
    return kernel_text(formatted("s_branch 1f\n.p2align 8\n{}\n1:", code),
                       counts(8, 16,
                              formatted("accum_offset 8; user_sgpr_kernarg_segment_ptr 1; kernarg_size 12;"
                                        "user_sgpr_kernarg_preload_length {}",
                                        length)));
  };
  CHECK(analyse("gfx942", with("v_mov_b32 v7, s2", 3)).diagnostics.empty());
  CHECK(verdict("gfx942", with("v_mov_b32 v8, s2", 3)) == "warning: .amdhsa_next_free_vgpr 8 -> 9");
  CHECK(verdict("gfx942", with("v_mov_b32 v8, s2", 0)) == "");
  CHECK(verdict("gfx942", with("s_load_dword s8, s[0:1], 12", 3)) == "warning: .amdhsa_kernarg_size 12 -> 16");
  const std::string unsized = counts(8, 16, "accum_offset 8; user_sgpr_kernarg_preload_length 4");
  CHECK(verdict("gfx942", kernel_text("s_nop 0", unsized) + metadata()) == "warning: .kernarg_segment_size: 12 -> 16");
}

TEST_CASE("constant LDS offsets are held against the fixed size") {
  const auto on = [](std::string_view code, const std::string& listed = "") {
    return verdict("gfx906", kernel_text(code, counts(4, 8, "group_segment_fixed_size 1024")) + listed);
  };
  const std::string past = "info: .amdhsa_group_segment_fixed_size 1024";
  CHECK(on("ds_write_b32 v0, v1 offset:1020") == "");
  CHECK(on("ds_write_b64 v0, v[0:1] offset:1020") == past);
  CHECK(on("ds_read2_b32 v[0:1], v0 offset1:255") == "");
  CHECK(on("ds_read2_b64 v[0:3], v0 offset1:128") == past);
  CHECK(on("ds_write2st64_b32 v0, v1, v2 offset1:4") == past);
  CHECK(on("ds_swizzle_b32 v0, v1 offset:0x8055\nds_write_b32 v0, v1 offset:4096 gds") == "");
  CHECK(!contains(on("ds_write_b32 v0, v1 offset:4096", metadata("global_buffer", "dynamic_shared_pointer")), past));
}

TEST_CASE("a carry is lost only if its own sum made it and nothing saved it") {
  const auto between = [](std::string_view code) {
    return verdict("gfx942", formatted("s_add_u32 s4, s4, s8\n{}\ns_addc_u32 s5, s5, s9\n", code));
  };
  const std::string lost = "info: s_addc_u32 s5, s5, s9";
  CHECK(between("s_mov_b32 s0, 0\ns_mul_i32 s1, s1, 3") == "");
  CHECK(between("s_cmp_eq_u32 s0, 0") == lost);
  CHECK(between("s_add_u32 s12, s12, s16") == lost);
  CHECK(between("s_cselect_b32 s0, 1, 0\ns_lshl_b32 s1, s1, 2\ns_cmp_lg_u32 s0, 0") == "");
  CHECK(between("s_add_u32 s4, s4, 1") == "");
  CHECK(between("s_cmp_lt_u32 s4, s8") == "");
  CHECK(verdict("gfx942",
                "s_addc_u32 s4, s4, 0\ns_lshr_b32 s5, s1, 8\ns_and_b32 s9, 255, s1\ns_addc_u32 s5, s5, 0\n") == "");
  CHECK(verdict("gfx942", "s_add_u32 s0, s0, 1\ns_cmp_lg_u32 s2, 0\ns_addc_u32 s5, s5, 0\n") == "");
  CHECK(verdict("gfx1201", "s_sub_co_u32 s4, s4, 1\ns_not_b32 s0, s0\ns_sub_co_ci_u32 s5, s5, 0\n") ==
        "info: s_sub_co_ci_u32 s5, s5, 0");
}

}  // namespace
}  // namespace gfxasm::test::lint_kernels
