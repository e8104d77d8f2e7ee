#include "ide/waits.h"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "ide/hover.h"
#include "ide/inlay_hints.h"
#include "support/lsp_client.h"
#include "support/navigation.h"
#include "support/scratch.h"

namespace gfxasm::test::ide_waits {
namespace {

const std::string loads = R"(global_load_dwordx2 v[4:5], v[0:1], off
global_load_dword v6, v[0:1], off
global_load_dword v8, v[0:1], off
ds_read_b32 v9, v0
)";

void check_hover(const std::string& source, const std::vector<std::string_view>& phrases, const Setup& setup = {}) {
  const AtCursor at(source, setup);
  const std::optional<Hover> hover = hover_at(*at.snapshot, at.cursor);
  REQUIRE(hover);
  const std::string text = joined(split(to_plain_text(hover->page), " \n"), " ");
  INFO(text);
  for (const std::string_view phrase : phrases) CHECK_MESSAGE(contains(text, phrase), phrase);
}

std::string partners(const std::string& source, const Setup& setup = {}) {
  const AtCursor at(source, setup);
  std::string text;
  for (const navigation::Occurrence& each : wait_partners_at(*at.snapshot, at.cursor))
    text += std::to_string(each.place.file->line_of(each.place.range.begin) + 1) + ":" +
            std::string(each.place.text()) + " ";
  return text;
}

std::string ready_hints(const std::string& source) {
  Snapshot snapshot(analyse("gfx90a", source));
  Lines labels;
  for (const InlayHint& hint :
       inlay_hints(snapshot, snapshot.analysis().file, TextRange::between(0, source.size()), {})) {
    if (hint.kind == HintKind::Ready) labels.push_back(hint.label);
  }
  return joined(labels, "; ");
}

}  // namespace

TEST_CASE("hover on a wait lists what it completes and what stays in flight") {
  check_hover(loads + "s_wait<|>cnt vmcnt(1)\ns_endpgm\n",
              {"Completes: - global_load_dwordx2 to v[4:5], line 1 - global_load_dword to v6, line 2 Still in flight: "
               "- global_load_dword to v8, line 3: needs vmcnt 0 - ds_read_b32 to v9, line 4: needs lgkmcnt 0"});
  check_hover("s_waitcnt vm<|>cnt(0)\n", {"Completes: nothing", "More may be in flight"});
  check_hover("flat_load_dword v1, v[2:3]\ns_wait<|>cnt vmcnt(0)\n", {"Completes: nothing", "needs lgkmcnt 0"});
  check_hover("top:\nbuffer_load_dword v0, s[0:3], 0 offen lds\ns_wait<|>cnt vmcnt(1)\ns_branch top\n",
              {"Completes: - buffer_load_dword, line 2, from the round before"});
  check_hover(".include \"m.inc\"\nget\ns_wait<|>cnt lgkmcnt(0)\n", {"v1, line 2 of m.inc (from line 2)"},
              {.files = {{"m.inc", ".macro get\nds_read_b32 v1, v0\n.endm\n"}}});
}

TEST_CASE("hover on a load names the waits that cover it") {
  check_hover("ds_re<|>ad_b32 v1, v0\ns_waitcnt vmcnt(0)\ns_waitcnt  lgkmcnt(0) // now\n",
              {"Covered by s_waitcnt lgkmcnt(0) on line 3."});
  check_hover("ds_re<|>ad_b32 v1, v0\ns_cbranch_vccz b\ns_waitcnt lgkmcnt(0)\ns_endpgm\nb:\ns_waitcnt 0\n",
              {"on line 3, and by s_waitcnt 0 on line 6."});
  check_hover("ds_re<|>ad_b32 v1, v0\ns_endpgm\n", {"Counts on lgkmcnt. No wait that covers it was found."});
}

TEST_CASE("highlighting links a wait and its loads") {
  CHECK(partners(loads + "s_wait<|>cnt vmcnt(1)\n") == "1:global_load_dwordx2 2:global_load_dword 5:s_waitcnt ");
  CHECK(partners("<|>" + loads + "s_waitcnt vmcnt(2)\ns_waitcnt vmcnt(0)\n") == "1:global_load_dwordx2 5:s_waitcnt ");
  CHECK(partners("v_m<|>ov_b32 v0, 0\n").empty());
  CHECK(partners(".include \"m.inc\"\nget\ns_wait<|>cnt lgkmcnt(0)\n",
                 {.files = {{"m.inc", ".macro get\nds_read_b32 v1, v0\n.endm\n"}}}) == "2:get 3:s_waitcnt ");
}

TEST_CASE("an inlay hint on a counted wait names the registers that become ready") {
  CHECK(ready_hints(loads + "s_waitcnt vmcnt(1) lgkmcnt(0)\ns_waitcnt vmcnt(1)\ns_waitcnt vmcnt(0)\n") ==
        "ready: v[4:6] v9");
  CHECK(ready_hints("ds_read_b32 v1, v0\nds_read_b32 v1, v0\ns_waitcnt lgkmcnt(1)\n").empty());
}

TEST_CASE("an editor gets highlights and hints on waits and can switch the hints off") {
  const Scratch folder;
  const std::string source = loads + "s_waitcnt vmcnt(2)\n";
  const std::string uri = file_uri(folder.write("k.s", source));
  for (const bool is_on : {true, false}) {
    LspClient client;
    client.initialize(Json::object(), {{"target", "gfx90a"}, {"inlayHints", {{"waits", is_on}}}});
    client.open(uri, source);
    const Json highlights = client.request("textDocument/documentHighlight", client.at(uri, "s_wait<|>cnt"));
    REQUIRE(highlights.size() == 2);
    CHECK(highlights[0]["range"] == client.range_of(uri, "global_load_dwordx2"));
    const Json hints = client.request("textDocument/inlayHint",
                                      {{"textDocument", {{"uri", uri}}}, {"range", client.range_of(uri, source)}});
    REQUIRE(hints.size() == (is_on ? 1 : 0));
    if (is_on) CHECK(hints[0]["label"] == "ready: v[4:5]");
  }
}

}  // namespace gfxasm::test::ide_waits
