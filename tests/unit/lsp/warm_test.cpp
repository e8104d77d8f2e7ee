// Whatever the server remembers between edits must not show in its answers.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "support/llvm_mc.h"
#include "support/lsp_client.h"
#include "support/scratch.h"

namespace gfxasm::test::lsp_warm {
namespace {

/// Enough instructions for edited lines to be checked alone.
const std::string bulk = ".rept 5000\ns_nop 0\n.endr\n";

/// The lists that the server pushes for `uri` up to the end of its check of the present text.
std::vector<Json> pushes(LspClient& client, const std::string& uri) {
  const Json start{{"line", 0}, {"character", 0}};
  client.request("textDocument/inlayHint",
                 {{"textDocument", {{"uri", uri}}}, {"range", {{"start", start}, {"end", start}}}});
  std::vector<Json> lists;
  for (const Json& message : client.take_unclaimed()) {
    if (message.value("method", "") == "textDocument/publishDiagnostics" && message["params"]["uri"] == uri)
      lists.push_back(message["params"]["diagnostics"]);
  }
  return lists;
}

std::set<std::string> errors_in(const Json& list) {
  std::set<std::string> errors;
  for (const Json& each : list) {
    if (each["severity"] == 1) errors.insert(each["range"].dump() + each["code"].dump());
  }
  return errors;
}

TEST_CASE("an edited instruction of a large file is checked alone and then in place") {
  const std::string uri = "file:///gfxasm-test/k.s";
  LspClient client;
  client.initialize(Json::object(), {{"target", "gfx942"}});
  client.open(uri, ".set row, 4\nv_oops\n" + bulk + "v_mov_b64 v[row:row+1], 0 ; é\n.set row, 9\ns_endpgm\n");
  REQUIRE(errors_in(pushes(client, uri).back()).size() == 1);

  client.replace(uri, "row:row+1", "row+1:row+2");
  std::vector<Json> lists = pushes(client, uri);
  REQUIRE(lists.size() == 2);
  CHECK(errors_in(lists[0]).size() == 2);
  CHECK(errors_in(lists[0]) == errors_in(lists[1]));

  client.replace(uri, "row+1:row+2", "row+2:row+3");
  const Json hover = client.request("textDocument/hover", client.at(uri, "v_mov<|>_b64"));
  CHECK(contains(hover["contents"].dump(), "v[6:7]"));
  CHECK(hover["range"] == client.range_of(uri, "v_mov_b64"));
  lists = pushes(client, uri);
  REQUIRE(lists.size() == 2);
  CHECK(errors_in(lists[0]).size() == 1);

  client.replace(uri, ".set row, 4", ".set row, 5");
  CHECK(pushes(client, uri).size() == 1);
}

TEST_CASE("after random edits a warm server answers as a cold one and as llvm-mc") {
  std::mt19937 random(11);
  const auto pick = [&](const std::vector<std::string>& choices) { return choices[random() % choices.size()]; };
  const auto instruction = [&] {
    return pick({"global_load_dword v[a], v[2:3], off", "s_waitcnt vmcnt(0)", "v_add_f32 v1, v[a], v[b]", "m a", "m b",
                 "v_mov_b64 v[a:a+1], b", "v_add_f32 v1, s[a], s[b]", "s_mov_b32 s[a], b*100", "s_cbranch_scc1 top",
                 "v_oops v1"});
  };
  const std::vector<std::function<std::string()>> makers{
      [&] { return "// gfxasm: target=" + pick({"gfx942", "gfx90a", "gfx1030"}); },
      [&] { return formatted(".set a, {}", random() % 4 + 4); },
      [] { return std::string(".include \"b.inc\"\n.macro m r"); },
      [&] { return pick({"v_mov_b32 v[\\r], b", "s_mov_b64 s[\\r:\\r+1], 0"}); },
      [] { return ".endm\n" + bulk + "top:"; },
      instruction,
      instruction,
      instruction,
      instruction,
      instruction,
      instruction};
  std::vector<std::string> lines(makers.size());
  std::ranges::transform(makers, lines.begin(), [](const auto& make) { return make(); });
  const std::string probe = "v_add_f32 v[a], 1.0, v[b]";
  const auto text = [&] { return joined(lines, "\n") + "\n" + probe + "\n"; };

  const Scratch scratch;
  const std::string uri = file_uri(scratch.path("k.s"));
  std::string included = ".set b, 2\n";
  const std::string include_uri = file_uri(scratch.write("b.inc", included));
  LspClient warm;
  warm.initialize(Json::object(), Json::object());
  warm.open(uri, text());
  warm.open(include_uri, included);
  pushes(warm, uri);
  int bridged = 0;
  for (int round = 0; round < 40; ++round) {
    if (const size_t line = random() % (lines.size() + 1); line == lines.size()) {
      included = formatted(".set b, {}\n", random() % 8);
      warm.change(include_uri, included);
    } else {
      lines[line] = makers[line]();
      warm.change(uri, text());
    }
    INFO(text(), included);
    const std::vector<Json> lists = pushes(warm, uri);
    REQUIRE(!lists.empty());
    bridged += lists.size() > 1 ? 1 : 0;
    CHECK(errors_in(lists.front()) == errors_in(lists.back()));

    scratch.write("b.inc", included);
    LspClient cold;
    cold.initialize(Json::object(), Json::object());
    cold.open(uri, text());
    CHECK(pushes(cold, uri).back() == lists.back());

    const std::vector<OracleLine> expected =
        llvm_mc_encode(target_named(lines[0].substr(lines[0].find('=') + 1)),
                       {formatted("v_add_f32 v{}, 1.0, v{}", lines[1].back(), included[included.size() - 2])});
    CHECK(contains(warm.request("textDocument/hover", warm.at(uri, probe))["contents"].dump(),
                   hex_bytes(expected[0].bytes)));
  }
  CHECK(bridged > 2);
}

}  // namespace
}  // namespace gfxasm::test::lsp_warm
