#include <doctest/doctest.h>

#include <array>
#include <nlohmann/json.hpp>
#include <random>

#include "ide/inlay_hints.h"
#include "ide/pressure/free_registers.h"
#include "ide/pressure/hover_writes.h"
#include "ide/pressure/stats_page.h"
#include "support/check.h"
#include "support/kernel_text.h"
#include "support/lsp_client.h"
#include "support/paths.h"
#include "support/process.h"

namespace gfxasm::test::ide_pressure {
namespace {

constexpr std::string_view eight_of_each = "next_free_vgpr 8; next_free_sgpr 8";

std::string names_of(const FreeInFile& free) {
  std::vector<std::string> names(free.runs.size());
  std::ranges::transform(free.runs, names.begin(), [](Register run) { return name_of(run); });
  return joined(names, " ");
}

std::string free_in(std::string source, std::string_view target, FreeInFile FreeRegisters::* file) {
  const Offset offset = take_cursor(source);
  Snapshot snapshot(analyse(target, source));
  const std::optional<FreeRegisters> free = free_registers_at(snapshot, {snapshot.analysis().file, offset});
  return free ? names_of((*free).*file) : "no answer";
}

std::string free_vgprs(std::string_view code, std::string_view target = "gfx906") {
  return free_in(kernel_text(code, eight_of_each), target, &FreeRegisters::vgprs);
}

std::string writes_at(std::string_view code) {
  std::string source = kernel_text(code, eight_of_each);
  const Offset offset = take_cursor(source);
  Snapshot snapshot(analyse("gfx906", source));
  const std::optional<Hover> hover = hover_writes(snapshot, {snapshot.analysis().file, offset});
  return hover ? to_plain_text({{hover->page.blocks.at(1)}}) : "";
}

TEST_CASE("a register is free from its last read to its next whole write") {
  CHECK(free_vgprs("v_mov_b32 v4, 1\n<|>v_mov_b32 v5, v0\nv_add_f32 v6, v4, v5") == "v[1:3] v[5:7]");
  CHECK(free_vgprs("v_mov_b32 v4, 1\n<|>\nv_mac_f32 v4, v0, v0") == "v[1:3] v[5:7]");
  CHECK(free_vgprs("v_mov_b32 v4, 1\n1: v_mov_b32 v5, v4\n<|>s_cbranch_scc0 1b") == "v[0:3] v[5:7]");
  CHECK(free_vgprs("v_mov_b32 v4, 1\n<|>.long 0x7e0a0304\ns_nop 0") == "v[0:3] v[5:7]");
  CHECK(free_vgprs("v_mov_b32 v4, 1\n<|>v_ad\nv_mov_b32 v5, v4") == "v[0:3] v[5:7]");
  CHECK(free_vgprs(".macro copy r\n<|>v_mov_b32 v7, \\r\n.endm\ncopy v0\nv_mov_b32 v1, 0\ncopy v1") == "v[2:7]");
  CHECK(free_vgprs(".macro copy r\nv_mov_b32 v7, \\r\n.endm\ncopy v0\n<|>copy v1") == "v0 v[2:7]");
  CHECK(free_in(kernel_text("<|>s_mov_b32 s2, s0\ns_cmov_b32 s3, s2", eight_of_each), "gfx906",
                &FreeRegisters::sgprs) == "s[1:2] s[4:7]");
  CHECK(free_in(kernel_text("s_set_vgpr_msb 0x41\nv_mov_b32 v4, 0\n<|>v_mov_b32 v5, v4",
                            "next_free_vgpr 272; next_free_sgpr 8"),
                "gfx1250", &FreeRegisters::vgprs) == "v[0:259] v[261:271]");
}

TEST_CASE("a write of some lanes or some bits keeps the old value") {
  const auto across = [](std::string_view code, std::string_view target = "gfx906") {
    return free_vgprs(formatted("v_mov_b32 v7, 1\n<|>{}\nv_not_b32 v6, v7", code), target);
  };
  const std::string kept = "v[0:6]";
  const std::string ended = "v[0:7]";
  CHECK(across("s_and_saveexec_b64 s[0:1], vcc\nv_mov_b32 v7, 2\ns_or_b64 exec, exec, s[0:1]") == kept);
  CHECK(across("s_and_saveexec_b64 s[0:1], vcc\nv_mov_b32 v7, 2") == ended);
  CHECK(
      across("s_and_saveexec_b64 s[0:1], vcc\ns_or_b64 exec, exec, s[0:1]\nv_mov_b32 v7, 2\ns_mov_b64 exec, s[0:1]") ==
      ended);
  CHECK(across("s_mov_b64 exec, 1\nv_mov_b32 v7, 2\nv_readlane_b32 s0, v7, 5") == kept);
  CHECK(across("v_writelane_b32 v7, s0, 3") == kept);
  CHECK(across("v_mov_b32_sdwa v7, 0 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE") == kept);
  CHECK(across("scratch_load_short_d16 v7, off, s0") == kept);
  CHECK(across("scratch_load_short_d16 v7, off, s0\nscratch_load_short_d16_hi v7, off, s0") == ended);
  CHECK(across("v_cvt_f16_f32 v7, 1.0") == ended);
  CHECK(across("v_cvt_f16_f32 v7, 1.0", "gfx1030") == kept);
  CHECK(across("v_mov_b16 v7.h, 0", "gfx1100") == kept);
  CHECK(across("v_mov_b16 v7.h, 0\nv_mov_b16 v7.l, 0", "gfx1100") == ended);
}

TEST_CASE("no register is free that unseen code or a load may still use") {
  CHECK(free_vgprs("v_mov_b32 v4, 1\n<|>s_swappc_b64 s[0:1], s[2:3]") == "");
  CHECK(free_vgprs("v_mov_b32 v4, 1\n<|>v_movrels_b32 v0, v3", "gfx803") == "v3 v[5:7]");
  CHECK(free_vgprs("ds_read_b32 v4, v0\n<|>s_nop 0") == "v[0:3] v[5:7]");
  CHECK(free_in("<|>v_mov_b32 v1, 0\nv_mov_b32 v3, v1\n", "gfx906", &FreeRegisters::vgprs) == "v1 v3");
  const std::string aliased =
      kernel_text("v_mov_b32 v7, 0\n<|>v_not_b32 v0, v7", "next_free_vgpr 8; next_free_sgpr 8; accum_offset 4");
  CHECK(free_in(aliased, "gfx942", &FreeRegisters::agprs) == "");
  CHECK(free_in(aliased, "gfx942", &FreeRegisters::vgprs) == "v[0:6]");
  CHECK(free_in("s_nop 0\n<|>\n", "gfx906", &FreeRegisters::vgprs) == "no answer");
}

/// A wave of four lanes, of which three are launched. Zero stands for a value that nothing wrote.
struct ToyWave {
  std::array<std::array<unsigned, 4>, 8> vgprs{};
  std::array<unsigned, 3> saved{7, 7, 7};
  unsigned exec = 7;
  std::vector<unsigned> outputs;
};

struct ToyInstruction {
  unsigned kind = 0;
  unsigned vgpr = 0;
  unsigned number = 0;

  std::string text() const {
    const std::string pair = formatted("s[{}:{}]", 2 * (number % 3), (2 * (number % 3)) + 1);
    switch (kind) {
      case 0: return formatted("s_and_saveexec_b64 {}, {}", pair, number);
      case 1: return formatted("s_or_b64 exec, exec, {}", pair);
      case 2: return formatted("s_mov_b64 exec, {}", number > 12 ? "-1" : pair);
      case 3: return formatted("v_readlane_b32 s7, v{}, {}", vgpr, number % 4);
      case 4: return formatted("ds_write_addtid_b32 v{}", vgpr);
      default: return formatted("v_mov_b32 v{}, {}", vgpr, number + 1);
    }
  }

  void run(ToyWave& wave) const {
    if (kind == 0) wave.saved[number % 3] = std::exchange(wave.exec, wave.exec & number);
    if (kind == 1) wave.exec |= wave.saved[number % 3];
    if (kind == 2) wave.exec = number > 12 ? 15 : wave.saved[number % 3];
    if (kind == 3) wave.outputs.push_back(wave.vgprs[vgpr][number % 4]);
    for (unsigned lane = 0; lane < 4; ++lane) {
      if (((wave.exec >> lane) & 1) == 0) continue;
      if (kind == 4) wave.outputs.push_back(wave.vgprs[vgpr][lane]);
      if (kind > 4) wave.vgprs[vgpr][lane] = number + 1;
    }
  }
};

TEST_CASE("spoiling every free register at every line changes no output") {
  std::mt19937 random(7);
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  int spoiled_values = 0;
  for (int round = 0; round < 60; ++round) {
    std::vector<ToyInstruction> toys(40);
    std::string code = "s_mov_b64 s[0:1], exec\ns_mov_b64 s[2:3], exec\ns_mov_b64 s[4:5], exec";
    for (ToyInstruction& toy : toys) {
      toy = {below(8), 4 + below(3), below(16)};
      code += "\n" + toy.text();
    }
    Snapshot snapshot(analyse("gfx906", kernel_text(code, eight_of_each)));
    const SourcePtr& file = snapshot.analysis().file;
    ToyWave plain;
    ToyWave spoiled;
    for (unsigned index = 0; index < toys.size(); ++index) {
      const FreeRegisters free = free_registers_at(snapshot, {file, file->line_range(4 + index).begin}).value();
      for (const Register run : free.vgprs.runs) {
        for (auto& lanes : std::span(spoiled.vgprs).subspan(run.first, run.count))
          spoiled_values += std::exchange(lanes, {}) != lanes;
      }
      toys[index].run(plain);
      toys[index].run(spoiled);
    }
    INFO(code);
    CHECK(plain.outputs == spoiled.outputs);
  }
  CHECK(spoiled_values > 200);
}

TEST_CASE("hover lists the writes that reach a read") {
  CHECK(writes_at("v_mov_b32 v4, 1\nv_mov_b32 v4, 2\ns_cbranch_scc0 1f\nv_mov_b32 v4, 3\n1: v_not_b32 v4, <|>v4") ==
        "- line 5: v_mov_b32 v4, 3\n- line 3: v_mov_b32 v4, 2");
  CHECK(writes_at("1: s_add_u32 s0, <|>s0, 1\ns_cbranch_scc0 1b") ==
        "- line 2: s_add_u32 s0, s0, 1\n- the start of the kernel");
  CHECK(writes_at("s_mov_b32 s4, 0\ns_mov_b32 s5, 1\ns_mov_b64 s[0:1], <|>s[4:5]") ==
        "- line 3: s_mov_b32 s5, 1\n- line 2: s_mov_b32 s4, 0");
  CHECK(writes_at(".macro zero r\nv_mov_b32 \\r, 0\n.endm\nzero v4\nzero v5\nv_not_b32 v0, <|>v4") ==
        "- line 5: v_mov_b32 v4, 0");
  CHECK(writes_at("v_mov_b32 v4, 1\nv_mov_b32 <|>v4, 2") == "");
}

const std::string peaked =
    kernel_text("v_mov_b32 v4, s0\nv_mov_b32 v5, 1\nv_fma_f32 v6, v4, v5, v0\nds_write_b32 v6, v6",
                "next_free_vgpr 68; next_free_sgpr 8; group_segment_fixed_size 512");

TEST_CASE("the live counts are hinted only on request") {
  Snapshot snapshot(analyse("gfx906", peaked));
  const auto labels = [&](const InlayHintOptions& options) {
    std::string text;
    for (const InlayHint& hint :
         inlay_hints(snapshot, snapshot.analysis().file, TextRange::between(0, peaked.size()), options))
      text += hint.label + ";";
    return text;
  };
  CHECK(labels({}) == "");
  CHECK(labels({.live_registers = true}) == "live: 1v 1s;live: 2v 0s;live: 3v 0s;live: 1v 0s;live: 0v 0s;");
}

TEST_CASE("the lens tells of a kernel and leads to its peak") {
  LspClient client;
  client.initialize(R"({"window": {"showDocument": {"support": true}}})"_json, {{"target", "gfx906"}});
  const std::string uri = "untitled:k.s";
  client.open(uri, peaked);
  const Json lenses = client.request("textDocument/codeLens", {{"textDocument", {{"uri", uri}}}});
  REQUIRE(lenses.size() == 1);
  CHECK(lenses[0]["range"] == client.range_of(uri, "k"));
  CHECK(lenses[0]["command"]["title"] ==
        "68 VGPRs, 8 SGPRs allocated · peak 3 VGPRs, 1 SGPR live (line 4) · LDS 512 bytes · code 28 bytes · "
        "3 waves per SIMD, limited by VGPRs · 4 VGPRs fewer would gain a wave");
  const Json peak = client.range_of(uri, "v_fma_f32 v6, v4, v5, v0");
  CHECK(client.request("workspace/executeCommand", lenses[0]["command"])["range"] == peak);
  CHECK(client.next("window/showDocument")["params"]["selection"] == peak);

  const auto command = [&](const char* name) {
    return client.request("workspace/executeCommand",
                          {{"command", name}, {"arguments", Json::array({client.at(uri, "v_fma")})}});
  };
  const Json free = command("gfxasm.freeRegisters");
  CHECK(free["vgprs"] == R"({"free": ["v[1:3]", "v[6:67]"], "count": 65, "of": 68})"_json);
  CHECK(contains(free["markdown"].get<std::string>(), "65 of 68 VGPRs: `v[1:3]`, `v[6:67]`"));
  CHECK(command("gfxasm.stats")["kernels"].at(0)["peak"]["line"] == 4);
  CHECK(contains(client.request("textDocument/hover", client.at(uri, "<|>v5, v0")).dump(), "v_mov_b32 v5, 1"));
}

TEST_CASE("stats serves kernels and functions and fragments") {
  const auto stats = [](const std::string& source, const char* format = "json") {
    return run({built_program("gfxasm"), "stats", "--target", "gfx906", "--format", format, "-"}, {.input = source});
  };
  const Json kernel = Json::parse(stats(peaked).output)["kernels"].at(0);
  CHECK(kernel["used"] == R"({"vgprs": 7, "agprs": 0, "sgprs": 1})"_json);
  CHECK(kernel["occupancy"] == R"({"waves": 3, "mostWaves": 10, "limitedBy": ["vgprs"], "workgroupSize": 256,
                                   "toGainWave": {"vgprs": 4, "sgprs": 0, "ldsBytes": 0}})"_json);
  CHECK(kernel["mix"]["valu"] == 3);
  CHECK(kernel["mix"]["lds"] == 1);
  CHECK(kernel["pressure"]["vgprs"] == Json{1, 2, 3, 1, 0});
  CHECK(contains(stats(peaked, "text").output, "    3 │  █\n"));

  const Json function = Json::parse(stats(".globl f\nf: v_add_f32 v0, v0, v99\ns_setpc_b64 s[30:31]\n").output);
  CHECK(function["kernels"].at(0)["kind"] == "function");
  CHECK(function["kernels"].at(0)["allocated"].is_null());
  CHECK(function["kernels"].at(0)["occupancy"]["waves"] == 2);
  CHECK(Json::parse(stats("v_add_f32 v0, v1, v2\n").output)["kernels"].at(0)["peak"]["vgprs"] == 2);
  CHECK(Json::parse(stats("").output)["kernels"].empty());
  const Outcome broken = stats("s_nop 0\ns_nonsense\n");
  CHECK(broken.status == 1);
  CHECK(Json::parse(broken.output)["kernels"].at(0)["isComplete"] == false);
}

}  // namespace
}  // namespace gfxasm::test::ide_pressure
