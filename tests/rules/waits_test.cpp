#include <doctest/doctest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "lint/revision.h"
#include "support/check.h"
#include "support/paths.h"

namespace gfxasm::test::rules_waits {
namespace {

/// A bar stands for a line end.
std::string lines(std::string text) {
  std::ranges::replace(text, '|', '\n');
  return text + "\n";
}

std::string repeated(int count, std::string_view line) {
  return formatted(".rept {}|{}|.endr|", count, line);
}

std::vector<Diagnostic> found_by(std::string_view rule, const Analysis& analysis) {
  for (const Diagnostic& each : analysis.diagnostics)
    CHECK_MESSAGE(each.severity != Severity::Error, describe(analysis, each));
  std::vector<Diagnostic> found = analysis.diagnostics;
  std::erase_if(found, [&](const Diagnostic& each) { return each.rule != rule; });
  return found;
}

std::string described(std::string_view rule, const Analysis& analysis) {
  std::string text;
  for (const Diagnostic& each : found_by(rule, analysis)) text += describe(analysis, each) + "\n";
  return text;
}

std::string with_fix(const Analysis& analysis, const Fix& fix) {
  Revision revision(analysis.file);
  revision.apply(fix.edits);
  return std::string(revision.current->text());
}

void check_quiet(std::string_view target, const std::string& source, std::string_view rule = "missing-wait") {
  INFO(target, "\n", lines(source));
  CHECK(described(rule, analyse(target, lines(source))) == "");
}

/// Expects one finding, on the line that starts with `!`. Each of its fixes must leave none, and the first must give
/// `mended`; if that is empty, there may be no fix.
void check_one(std::string_view target, std::string source, std::string_view mention, const std::string& mended,
               std::string_view rule = "missing-wait") {
  const size_t mark = source.find('!');
  source.erase(mark, 1);
  const Analysis analysis = analyse(target, lines(source));
  const std::vector<Diagnostic> found = found_by(rule, analysis);
  INFO(target, "\n", lines(source), described(rule, analysis));
  CHECK(found.size() == 1);
  if (found.empty()) return;
  CHECK(analysis.file->line_of(found[0].place.range.begin) == analysis.file->line_of(mark));
  CHECK(contains(describe(analysis, found[0]), mention));
  CHECK(found[0].fixes.empty() == mended.empty());
  for (const Fix& fix : found[0].fixes) {
    const Analysis after = analyse(target, with_fix(analysis, fix));
    CHECK(described(rule, after) + described("missing-wait", after) == "");
    CHECK((fix.safety == FixSafety::Safe) == (found[0].severity == Severity::Warning));
  }
  if (found[0].fixes.empty()) return;
  const std::string fixed = with_fix(analysis, found[0].fixes[0]);
  CHECK_MESSAGE(contains(fixed, lines(mended)), fixed);
}

void check_hint(std::string_view target, const std::string& source, std::string_view mention,
                const std::string& mended) {
  check_one(target, source, mention, mended, "needless-wait");
}

std::string load(int vgpr) {
  return formatted("global_load_dword v{}, v[20:21], off|", vgpr);
}

std::string use(int vgpr) {
  return formatted("v_mov_b32 v30, v{}|", vgpr);
}

std::string kernel(const std::string& body, std::string_view fields) {
  return formatted(
      "k:|{}s_endpgm|.rodata|.amdhsa_kernel k|.amdhsa_next_free_vgpr 32|.amdhsa_next_free_sgpr "
      "32|{}|.end_amdhsa_kernel",
      body, fields);
}

}  // namespace

TEST_CASE("each listed mistake with a wait is named") {
  std::ifstream file(source_path("tests/cases/mistakes.jsonl"));
  size_t count = 0;
  for (std::string line; std::getline(file, line);) {
    const nlohmann::json each = nlohmann::json::parse(line);
    if (each["kind"] != "wait") continue;
    ++count;
    const std::string target = each["target"];
    const Analysis analysis = analyse(target, each["bad"].get<std::string>(), {.wave_size = each["wave"]});
    const std::vector<Diagnostic> found = found_by("missing-wait", analysis);
    INFO(each["id"].get<std::string>(), "\n", described("missing-wait", analysis));
    REQUIRE(found.size() == 1);
    CHECK(analysis.file->line_of(found[0].place.range.begin) + 1 == each["line"].get<unsigned>());
    CHECK(std::string(name_of(found[0].severity)) == each["severity"].get<std::string>());
    for (const std::string choices : each["must_mention"]) {
      CHECK(std::ranges::any_of(split(choices, "|"),
                                [&](std::string_view word) { return contains(found[0].message, word); }));
    }
    REQUIRE(!found[0].fixes.empty());
    check_quiet(target, with_fix(analysis, found[0].fixes[0]));
    check_quiet(target, each["good"].get<std::string>());
  }
  CHECK(count == 5);
}

TEST_CASE("a missing wait names the register and the load and the count") {
  const Analysis analysis = analyse("gfx90a", lines("global_load_dwordx4 v[4:7], v[0:1], off|" + load(8) + use(5)));
  const std::vector<Diagnostic> found = found_by("missing-wait", analysis);
  REQUIRE(found.size() == 1);
  CHECK(found[0].message == "'v5' is read while its load may be in flight: 's_waitcnt vmcnt(1)' must come first");
  CHECK(found[0].place.text() == "v5");
  REQUIRE(found[0].notes.size() == 1);
  CHECK(found[0].notes[0].place.text() == "global_load_dwordx4 v[4:7], v[0:1], off");
  CHECK(found[0].notes[0].message == "'v[4:7]' is loaded here, and 1 operation of its kind follows it on vmcnt");
}

TEST_CASE("waits for stores count with loads up to gfx9 alone") {
  const std::string source = load(1) + "global_store_dword v[20:21], v2, off|s_waitcnt vmcnt(1)|";
  check_quiet("gfx900", source + use(1));
  check_one("gfx1030", source + "!" + use(1), "vmcnt(0)", "off|s_waitcnt vmcnt(0)|v_mov_b32 v30, v1");
  check_one("gfx1030", load(1) + "s_waitcnt_vscnt null, 0|!" + use(1), "vmcnt(0)", "s_waitcnt vmcnt(0)");
  check_quiet("gfx900", "global_store_dword v[20:21], v2, off|v_mov_b32 v2, 0");
  check_one("gfx900", load(1) + "!v_mov_b32 v1, 0", "overwritten", "s_waitcnt vmcnt(0)");
}

TEST_CASE("waits are read as each target reads them") {
  check_quiet("gfx900", load(1) + "s_waitcnt 0x0f70|" + use(1));
  check_one("gfx900", load(1) + "s_waitcnt 0xc07f|!" + use(1), "vmcnt(0)", "s_waitcnt vmcnt(0) lgkmcnt(0)");
  check_one("gfx1100", load(1) + "s_waitcnt 0x0f70|!" + use(1), "vmcnt(0)", "s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(55)");
  check_quiet("gfx1030", load(1) + "s_waitcnt_vmcnt null, 0|" + use(1));
  check_quiet("gfx1030", load(1) + "s_waitcnt_vmcnt s4, 0|" + use(1));
  check_one("gfx1030", load(1) + "s_waitcnt_vmcnt null, 1|!" + use(1), "vmcnt(0)", "s_waitcnt_vmcnt null, 0");
  check_quiet("gfx1200", load(1) + "s_waitcnt 0xffff|" + use(1));
  check_quiet("gfx1200", load(1) + "s_wait_idle|" + use(1));
  check_one("gfx1200", load(1) + "ds_load_b32 v2, v0|s_wait_loadcnt_dscnt 0x100|!v_add_f32 v3, v1, v2",
            "'s_wait_loadcnt 0'", "s_wait_loadcnt_dscnt 0x0");
  check_one("gfx1250", load(1) + load(4) + "ds_load_b32 v2, v0|s_load_b32 s4, s[0:1], 0|!v_fma_f32 v3, v1, v2, s4",
            "kmcnt", "s_wait_loadcnt_dscnt 0x100|s_wait_kmcnt 0");
}

TEST_CASE("waits for scalar results must be for zero") {
  check_one("gfx942", "s_memtime s[4:5]|s_load_dword s6, s[0:1], 0|s_waitcnt lgkmcnt(1)|!s_mov_b32 s7, s5",
            "lgkmcnt(0)", "s_waitcnt lgkmcnt(0)");
  check_one("gfx900", "s_load_dwordx2 vcc, s[0:1], 0|!s_cbranch_vccz end|end:", "'vcc'", "s_waitcnt lgkmcnt(0)");
  check_one("gfx900", "s_load_dword s4, s[0:1], 0|!s_load_dword s4, s[0:1], 4", "overwritten", "s_waitcnt lgkmcnt(0)");
  check_one("gfx1100", "s_sendmsg_rtn_b32 s4, sendmsg(MSG_RTN_GET_DOORBELL)|!s_mov_b32 s5, s4", "s4",
            "s_waitcnt lgkmcnt(0)");
  check_one("gfx1200", "s_get_barrier_state s4, -1|!s_mov_b32 s5, s4", "s4", "s_wait_kmcnt 0");
  check_one("gfx1200", "s_barrier_signal_isfirst -1|!s_cselect_b32 s4, 1, 0", "scc", "s_wait_kmcnt 0");
  check_quiet("gfx1200", "s_barrier_signal_isfirst -1|s_barrier_wait -1|s_cselect_b32 s4, 1, 0");
  const std::string mixed = "ds_read_b32 v1, v0|s_load_dword s4, s[0:1], 0|";
  check_one("gfx942", mixed + "s_waitcnt lgkmcnt(1)|!" + use(1), "lgkmcnt(0)", "s_waitcnt lgkmcnt(0)");
  check_quiet("gfx942", mixed + "ds_read_b32 v2, v0|s_waitcnt lgkmcnt(1)|" + use(1));
}

TEST_CASE("waits for flat loads need both counters from gfx9") {
  const std::string flat = "flat_load_dword v1, v[20:21]|";
  check_one("gfx942", flat + "s_waitcnt vmcnt(0)|!" + use(1), "lgkmcnt(0)", "s_waitcnt vmcnt(0) lgkmcnt(0)");
  const std::string two = flat + "flat_load_dword v2, v[20:21]|s_waitcnt vmcnt(1) lgkmcnt(1)|";
  check_one("gfx900", two + "!" + use(1), "vmcnt(0) lgkmcnt(0)", "s_waitcnt vmcnt(0) lgkmcnt(0)");
  check_quiet("gfx1030", two + use(1));
  check_one("gfx1200", flat + "s_wait_loadcnt 0|!" + use(1), "dscnt", "s_wait_dscnt 0");
  const std::string one_sided = flat + "s_waitcnt vmcnt(0)|" + use(1);
  check_quiet("gfx942", one_sided + one_sided);
  CHECK(found_by("missing-wait", analyse("gfx942", lines("ds_write_b32 v0, v0|" + one_sided + one_sided))).size() == 2);
  check_quiet("gfx803", flat + "flat_load_dword v2, v[20:21]|s_waitcnt vmcnt(1)|" + use(1));
  check_quiet("gfx90a", kernel(flat + "s_waitcnt vmcnt(0)|" + use(1), ".amdhsa_accum_offset 32|.amdhsa_tg_split 1"));
}

TEST_CASE("waits for atomics and for lane moves") {
  check_one("gfx90a", "global_atomic_add v1, v[20:21], v2, off glc|!" + use(1), "v1", "s_waitcnt vmcnt(0)");
  check_quiet("gfx90a", "buffer_atomic_add v1, off, s[0:3], 0|" + use(1));
  check_quiet("gfx900", "image_atomic_add v1, v0, s[0:7] dmask:1 unorm|" + use(1));
  check_one("gfx900", "image_atomic_add v1, v0, s[0:7] dmask:1 unorm glc|!" + use(1), "v1", "s_waitcnt vmcnt(0)");
  check_one("gfx900", "buffer_atomic_cmpswap v[2:3], off, s[0:3], 0 glc|" + use(3) + "!" + use(2), "v2",
            "s_waitcnt vmcnt(0)");
  check_one("gfx1100", load(1) + "global_atomic_add_u32 v[20:21], v2, off|!" + use(1), "vmcnt(0)",
            "s_waitcnt vmcnt(0)");
  check_one("gfx900", "ds_bpermute_b32 v1, v0, v2|ds_swizzle_b32 v3, v2 offset:31|!" + use(1), "v1",
            "s_waitcnt lgkmcnt(1)");
  check_one("gfx900", "buffer_load_dword v[2:3], off, s[0:3], 0 tfe|!" + use(3), "v3", "s_waitcnt vmcnt(0)");
  check_one("gfx90a", "ds_read_b128 a[0:3], v0|!v_accvgpr_read_b32 v1, a2", "a2", "s_waitcnt lgkmcnt(0)");
}

TEST_CASE("waits between two loads of one register") {
  const std::string pair = "global_load_short_d16 v1, v[20:21], off|!global_load_short_d16_hi v1, v[20:21], off";
  for (const std::string& source : {load(1) + "!" + load(1), pair}) {
    check_one("gfx1200", source, "overwritten", "s_wait_loadcnt 0");
    for (const char* const target : {"gfx900", "gfx1100"}) check_quiet(target, joined(split(source, "!"), ""));
  }
  check_quiet("gfx942", "ds_read_b32 v1, v0|ds_read_b32 v1, v0 offset:4");
  check_one("gfx942", load(1) + "!ds_read_b32 v1, v0", "overwritten", "s_waitcnt vmcnt(0)");
  check_one("gfx942", load(20) + "!" + load(20), "read", "s_waitcnt vmcnt(0)");
  check_quiet("gfx1100", "global_load_d16_hi_b16 v1, v[20:21], off|global_store_b16 v[20:21], v1, off");
  check_one("gfx1100", "global_load_d16_hi_b16 v1, v[20:21], off|!v_add_f16 v2.l, v1.l, v1.l", "v1",
            "s_waitcnt vmcnt(0)");
}

TEST_CASE("waits for samples") {
  const std::string sample = "image_sample v1, v0, s[0:7], s[8:11] dmask:1 dim:SQ_RSRC_IMG_1D|";
  const std::string source = sample + load(2) + "s_waitcnt vmcnt(1)|";
  check_quiet("gfx1030", source + use(1));
  check_one("gfx1030", kernel(source + "!" + use(1), ".amdhsa_memory_ordered 0"), "v1", "s_waitcnt vmcnt(0)");
  check_one("gfx1030", sample + "!" + load(1), "overwritten", "s_waitcnt vmcnt(0)");
  check_one("gfx1200", sample + "s_wait_loadcnt 0|!" + use(1), "samplecnt", "s_wait_samplecnt 0");
  check_one("gfx1200", "image_bvh_intersect_ray v[4:7], [v9, v10, v[11:13], v[14:16], v[17:19]], s[4:7]|!" + use(4),
            "bvhcnt", "s_wait_bvhcnt 0");
}

TEST_CASE("waits are not needed when the counter is full") {
  const std::string read = "ds_read_b32 v1, v0|";
  check_quiet("gfx942", read + repeated(15, "ds_write_b32 v0, v2") + use(1));
  check_one("gfx942", read + repeated(14, "ds_write_b32 v0, v2") + "!" + use(1), "v1", "s_waitcnt lgkmcnt(14)");
  check_one("gfx1030", read + repeated(15, "ds_write_b32 v0, v2") + "!" + use(1), "v1", "s_waitcnt lgkmcnt(15)");
  check_quiet("gfx942", load(1) + repeated(63, load(2)) + use(1));
  check_one("gfx942", load(1) + repeated(62, load(2)) + "!" + use(1), "v1", "s_waitcnt vmcnt(62)");
}

TEST_CASE("waits for sources on expcnt") {
  const std::string store = "buffer_store_dword v1, off, s[0:3], 0|";
  check_one("gfx600", store + store + use(1) + "!v_mov_b32 v1, 0", "sure to have read", "s_waitcnt expcnt(0)");
  check_quiet("gfx600", store + "s_waitcnt vmcnt(0)|v_mov_b32 v1, 0");
  check_quiet("gfx700", store + "v_mov_b32 v1, 0");
  check_one("gfx900", "exp mrt0 v1, v2, off, off|exp mrt1 v3, off, off, off|!v_mov_b32 v2, 0", "v2",
            "s_waitcnt expcnt(1)");
  check_one("gfx900", "exp pos0 v1, v2, off, off|exp param0 v3, off, off, off|!v_mov_b32 v2, 0", "v2",
            "s_waitcnt expcnt(0)");
  check_one("gfx900", "exp mrt0 v1, off, off, off|!s_mov_b64 exec, -1", "exec", "s_waitcnt expcnt(0)");
  check_one("gfx900", "ds_write_b32 v0, v1 gds|!v_mov_b32 v1, 0", "v1", "s_waitcnt expcnt(0)");
  const std::string parameters = "lds_param_load v1, attr0.x|lds_param_load v2, attr0.y|";
  check_quiet("gfx1100", parameters + "v_interp_p10_f32 v3, v1, v0, v1 wait_exp:1");
  check_one("gfx1100", parameters + "!v_interp_p10_f32 v3, v2, v0, v2 wait_exp:1", "v2", "s_waitcnt expcnt(0)");
}

TEST_CASE("waits for translation in replay mode") {
  const std::string replay = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1|";
  const std::string overwrite = "v_mov_b32 v20, 0";
  check_quiet("gfx1250", load(1) + overwrite);
  check_one("gfx1250", replay + load(1) + "!" + overwrite, "replay", "s_wait_xcnt 0");
  check_one("gfx1250", replay + load(1) + "global_load_b32 v2, v[22:23], off|!" + overwrite, "v20", "s_wait_xcnt 1");
  check_one("gfx1250", replay + load(1) + "!s_mov_b32 exec_lo, -1", "exec", "s_wait_xcnt 0");
  check_one("gfx1250", replay + "s_load_b32 s4, s[0:1], 0|!s_mov_b32 s0, 0", "s0", "s_wait_xcnt 0");
  for (const char* const cure : {"s_wait_loadcnt 0|", "s_load_b32 s4, s[0:1], 0|", "s_set_vgpr_msb 0|"})
    check_quiet("gfx1250", replay + load(1) + cure + overwrite);
  check_one("gfx1250", replay + load(1) + load(2) + "!" + use(1) + "s_wait_loadcnt 0|" + overwrite, "v1",
            "s_wait_loadcnt 1");
  check_quiet("gfx1250", replay + load(1) + "global_load_b32 v20, v[22:23], off");
}

TEST_CASE("waits follow physical registers") {
  for (const int vgpr : {63, 64, 65})
    check_one("gfx900", "global_load_dwordx3 v[63:65], v[0:1], off|" + use(62) + use(66) + "!" + use(vgpr), "read",
              "s_waitcnt vmcnt(0)");
  const std::string high_load = "s_set_vgpr_msb 0x40|" + load(1);
  check_quiet("gfx1250", high_load + "s_set_vgpr_msb 0x4000|" + use(1));
  check_one("gfx1250", high_load + "s_set_vgpr_msb 0x4001|!" + use(1), "v257", "s_wait_loadcnt 0");
}

TEST_CASE("waits and LDS that may be meant are info") {
  check_one("gfx942", "ds_write_b32 v0, v1|!s_barrier|s_barrier", "info[missing-wait] an LDS write",
            "s_waitcnt lgkmcnt(0)|s_barrier");
  check_quiet("gfx942", load(1) + "ds_bpermute_b32 v2, v0, v3|s_barrier");
  const std::string fill = "buffer_load_dword v0, s[0:3], 0 offen lds|";
  const std::string read = "ds_read_b32 v2, v0|";
  check_quiet("gfx942", load(1) + fill + "s_waitcnt vmcnt(1)|" + use(1) + use(0));
  check_one("gfx942", kernel(fill + "!" + read, ".amdhsa_accum_offset 32"), "info[", "s_waitcnt vmcnt(0)");
  check_quiet("gfx942", kernel(fill + fill + "s_waitcnt vmcnt(1)|" + read, ".amdhsa_accum_offset 32"));
}

TEST_CASE("waits are needed on every path that can be run") {
  check_one("gfx942", load(1) + "s_cbranch_vccz skip|s_waitcnt vmcnt(0)|skip:|!" + use(1), "v1",
            "skip:|s_waitcnt vmcnt(0)");
  check_one("gfx942", load(1) + "s_cbranch_vccz skip|" + load(2) + "skip:|s_waitcnt vmcnt(1)|!" + use(1), "v1",
            "skip:|s_waitcnt vmcnt(0)");
  const std::string test = "s_cmp_eq_u32 s4, 0|s_cbranch_scc1 ";
  check_quiet("gfx942", test + "one|" + load(1) + "one:|" + test + "two|s_waitcnt vmcnt(0)|two:|" + use(1));
  check_quiet("gfx942",
              "s_call_b64 s[8:9], f|" + use(1) + load(1) + "s_call_b64 s[8:9], f|s_endpgm|f:|s_setpc_b64 s[8:9]");
  check_quiet("gfx942", load(1) + "s_swappc_b64 s[30:31], s[4:5]|" + use(1));
  const std::string function = ".type f, @function|f:|" + use(0) + load(0);
  check_one("gfx942", function + "!s_setpc_b64 s[30:31]", "caller", "s_waitcnt vmcnt(0)|s_setpc_b64 s[30:31]");
  check_quiet("gfx942", function + "s_cbranch_vccz 1|s_endpgm_saved|s_setpc_b64 s[30:31]");
  const Analysis broken = analyse("gfx942", lines(load(1) + "s_waitcn vmcnt(0)|" + use(1)));
  CHECK(std::ranges::count(broken.diagnostics, "missing-wait", &Diagnostic::rule) == 0);
}

TEST_CASE("a load that a resumed loop covers in time is info") {
  const std::string jump = "s_getpc_b64 s[4:5]|p:|s_add_u32 s4, s4, top-p|s_setpc_b64 s[4:5]|";
  const auto loop = [](int count) {
    return formatted("top:|{}s_waitcnt vmcnt({})|s_cbranch_vccz top|", load(2), count);
  };
  const std::string mended = "s_waitcnt vmcnt(1)|v_mov_b32 v30, v1";
  check_one("gfx942", load(1) + jump + loop(3) + "!" + use(1) + use(1), "info[missing-wait] 'v1' is read, and", mended);
  check_one("gfx942", load(1) + loop(3) + "!" + use(1), "warning", mended);
  check_one("gfx942", load(1) + load(3) + "s_cbranch_execz end|" + jump + loop(3) + "end:|!" + use(1), "warning",
            mended);
  check_one("gfx942", load(1) + jump + loop(63) + "!" + use(1), "warning", mended);
}

TEST_CASE("paths too many to follow get a notice") {
  std::string source = load(1);
  for (int pass = 0; pass < 2; ++pass) {
    for (int index = 0; index < 12; ++index)
      source += formatted("s_cmp_eq_u32 s{}, 0|s_cbranch_scc1 1|s_nop 0|", index);
  }
  CHECK(contains(described("missing-wait", analyse("gfx942", lines(source + use(1)))), "there are too many"));
  check_quiet("gfx942",
              "s_mov_b32 s4, 64|top:|s_add_u32 s5, s4, s5|s_cmp_le_u32 s6, s5|s_cbranch_scc0 1|s_mov_b32 s5, 0|" +
                  load(1) + "s_cmp_eq_u32 s7, 0|s_cbranch_scc1 1|s_waitcnt vmcnt(0)|s_cbranch_scc1 top|" + use(1) +
                  "s_branch top");
  const Analysis flooded = analyse("gfx942", lines(repeated(30'000, load(1) + use(1))));
  CHECK(contains(described("missing-wait", flooded), "there are too many"));
}

TEST_CASE("one missing wait is one finding") {
  check_one("gfx942", load(1) + load(2) + load(3) + "!" + use(1) + use(2) + use(1),
            "'s_waitcnt vmcnt(2)' must come first, or 's_waitcnt vmcnt(1)'", "s_waitcnt vmcnt(1)");
  check_one("gfx942", load(1) + "ds_read_b32 v2, v0|!" + use(2) + use(1), "v2", "s_waitcnt vmcnt(0) lgkmcnt(0)");
  check_one("gfx942", load(1) + "s_cbranch_vccz other|!" + use(1) + "s_endpgm|other:|" + use(1), "v1",
            "other:|s_waitcnt vmcnt(0)");
  CHECK(found_by("missing-wait", analyse("gfx942", lines("ds_read_b32 v1, v0|s_barrier|" + use(1)))).size() == 1);
  check_one("gfx1200", load(1) + "ds_load_b32 v2, v0|!" + use(2) + use(1), "v2", "s_wait_loadcnt_dscnt 0x0");
  // The clash at the top shows only in the second round, and its wait covers the load before the loop too.
  check_one("gfx942", load(2) + "top:|!" + use(1) + use(2) + load(1) + "s_cbranch_vccz top", "v1",
            "top:|s_waitcnt vmcnt(0)");
  CHECK(found_by("missing-wait", analyse("gfx942", lines(load(1) + use(1) + load(2) + use(2)))).size() == 2);
}

TEST_CASE("fixes for waits keep the text around them") {
  check_one("gfx942", load(1) + load(2) + "s_waitcnt vmcnt(2)|" + load(3) + "!" + use(1), "vmcnt(2)",
            "s_waitcnt vmcnt(1)|global_load_dword v3, v[20:21], off");
  check_one("gfx942", "n = 1|" + load(1) + "s_waitcnt lgkmcnt(n) & vmcnt((n))  // why|s_nop 0|!" + use(1), "v1",
            "s_waitcnt lgkmcnt(n) & vmcnt(0)  // why");
  check_one("gfx942", load(1) + "!\tV_MOV_B32 v2, v1\r", "v1", "\ts_waitcnt vmcnt(0)\r|\tV_MOV_B32 v2, v1\r");
  check_one("gfx942", load(1) + "s_cbranch_vccz 1|!" + use(1) + "s_endpgm", "v1", "");
  check_one("gfx1100", load(20) + "s_clause 1|global_load_b32 v1, v[2:3], off|!" + load(4), "vmcnt(1)",
            "s_waitcnt vmcnt(0)|s_clause 1");
  check_one("gfx1100", "s_clause 1|" + load(20) + "!" + load(4), "v20", "");
  check_one("gfx942", ".long 0xd86c0000, 0x01000000|!.long 0x7e040301", "by 'v_mov_b32_e32 v2, v1'",
            "s_waitcnt lgkmcnt(0)|.long 0x7e040301");
}

TEST_CASE("fixes for waits in macros") {
  const std::string macro = ".macro take r|!  v_mov_b32 v30, v\\r|.endm|";
  check_one("gfx942", macro + load(1) + load(2) + "take 1|" + load(3) + "take 3", "v1",
            "  s_waitcnt vmcnt(0)|  v_mov_b32 v30, v\\r");
  check_one("gfx942", macro + "take 5|" + load(1) + "take 1", "v1", "s_waitcnt vmcnt(0)|take 1");
  check_one("gfx942", ".rept 3|!" + use(1) + load(1) + ".endr", "v1", ".rept 3|s_waitcnt vmcnt(0)");
  check_one("gfx942", ".macro await n|s_waitcnt vmcnt(\\n)|.endm|await 5|" + load(1) + "await 1|!" + use(1), "v1",
            "await 0");
}

TEST_CASE("a wait that does nothing is a hint") {
  const std::string wait = "s_waitcnt vmcnt(0)|";
  check_hint("gfx942", load(1) + wait + use(1) + "!" + wait + "s_endpgm", "does nothing", "v1|s_endpgm");
  check_hint("gfx1200", load(1) + "!s_wait_loadcnt 1|s_endpgm", "does nothing", "off|s_endpgm");
  for (const std::string& source : {
           wait + "s_nop 0",
           ".type f, @function|f:|" + wait + "s_setpc_b64 s[30:31]",
           "s_cbranch_vccz skip|" + load(1) + "skip:|" + wait + "s_endpgm",
           std::string("top:|buffer_load_dword v0, s[0:3], 0 offen lds|s_waitcnt vmcnt(2)|s_cbranch_vccz top|s_endpgm"),
           ".macro m|" + wait + ".endm|m|" + load(1) + "m|s_endpgm",
           wait + "s_barrier|s_endpgm",
           "v_exp_f32 v1, v1|" + wait + use(1) + "s_endpgm",
       }) {
    check_quiet("gfx942", source, "needless-wait");
  }
}

TEST_CASE("a wait that is stricter than needed is a hint unless it may order memory") {
  const std::string wait = "s_waitcnt vmcnt(0)|";
  const std::string loads = load(1) + load(2) + load(3);
  check_hint("gfx942", loads + "!" + wait + use(1) + use(2) + "s_endpgm", "'s_waitcnt vmcnt(1)' would do",
             "s_waitcnt vmcnt(1)");
  check_hint("gfx1250", loads + "!s_wait_loadcnt 1|" + use(1) + "s_wait_loadcnt 0|" + use(3) + "s_endpgm", "loadcnt 2",
             "s_wait_loadcnt 2");
  const std::string store = "global_store_dword v[20:21], v1, off|";
  for (const std::string& source : {
           loads + wait + use(1) + use(3) + "s_endpgm",
           loads + wait + use(1) + "s_barrier|s_endpgm",
           loads + wait + use(1) + store + "s_endpgm",
           loads + wait + use(1) + "buffer_inv sc1|s_endpgm",
           loads + wait + use(1) + "s_setpc_b64 s[4:5]",
           load(4) + store + wait + use(4) + "s_endpgm",
           load(1) + "global_load_dword v2, v[20:21], off sc1|" + wait + use(1) + "s_endpgm",
       }) {
    check_quiet("gfx942", source, "needless-wait");
  }
}

}  // namespace gfxasm::test::rules_waits
