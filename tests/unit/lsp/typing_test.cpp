#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/lsp_client.h"

namespace gfxasm::test::lsp_typing {
namespace {

const std::string uri = "untitled:k";
const Json on_gfx942{{"target", "gfx942"}};

Json item_named(const Json& list, const std::string& label) {
  for (const Json& item : list.at("items")) {
    if (item.at("label") == label) return item;
  }
  return nullptr;
}

TEST_CASE("a client without snippets or defaults gets plain edits") {
  LspClient client;
  CHECK(client.initialize(Json::object(), on_gfx942)["completionProvider"]["resolveProvider"] == true);
  client.open(uri, "/* 😀 */ v_add_f6\n");
  const Json list = client.request("textDocument/completion", client.at(uri, "v_add_f6<|>"));
  const Json item = item_named(list, "v_add_f64");
  CHECK_FALSE(list.contains("itemDefaults"));
  CHECK(item.at("textEdit") == Json{{"range", client.range_of(uri, "v_add_f6")}, {"newText", "v_add_f64"}});
  CHECK_FALSE(item.contains("insertTextFormat"));
  CHECK_FALSE(item.contains("documentation"));
  const Json documentation = client.request("completionItem/resolve", item).at("documentation");
  CHECK(documentation["kind"] == "plaintext");
  CHECK(documentation["value"].get<std::string>().find("v_add_f64") != std::string::npos);
}

TEST_CASE("a user's names stay text in a snippet") {
  LspClient client;
  client.initialize(R"({"textDocument": {"completion": {"completionItem": {"snippetSupport": true},
                                                         "completionList": {"itemDefaults": ["editRange"]}}}})"_json,
                    on_gfx942);
  client.open(uri, ".macro my$1 a$b, c=\"}\\n\"\n.endm\n  my$\n");
  const Json list = client.request("textDocument/completion", client.at(uri, "  my$<|>"));
  CHECK(list["itemDefaults"]["editRange"]["start"] == Json{{"line", 2}, {"character", 2}});
  CHECK(item_named(list, "my$1")["textEditText"] == R"(my\$1 ${1:a\$b}, ${2:"\}\\n"})");
  CHECK(item_named(list, "my$1")["insertTextFormat"] == 2);
}

TEST_CASE("completion does not wait for a check that never ends") {
  LspClient client;
  client.initialize(Json::object(), on_gfx942);
  client.open(uri, "top:\n");
  client.diagnostics(uri);
  client.change(uri, "top:\nfresh:\ns_branch \n.rept 100000\n.rept 100000\n.endr\n.endr\n");
  const Json list = client.request("textDocument/completion", client.at(uri, "s_branch <|>"));
  CHECK(item_named(list, "top") != nullptr);
  CHECK(item_named(list, "fresh") == nullptr);
}

TEST_CASE("a signature's parameters are placed in the agreed encoding") {
  for (const auto& [encoding, start] : {std::pair{"utf-16", 10}, std::pair{"utf-8", 12}}) {
    LspClient client;
    Json capabilities;
    capabilities["general"]["positionEncodings"] = Json::array({encoding});
    capabilities["textDocument"]["signatureHelp"]["signatureInformation"]["parameterInformation"]
                ["labelOffsetSupport"] = true;
    client.initialize(capabilities, on_gfx942);
    client.open(uri, ".macro m a=\"😀\", b\n.endm\nm 1, 2\n");
    const Json help = client.request("textDocument/signatureHelp", client.at(uri, "m 1, <|>"));
    CHECK(help["activeParameter"] == 1);
    CHECK(help["signatures"][0]["parameters"][1]["label"] == Json{start, start + 1});
  }
}

}  // namespace
}  // namespace gfxasm::test::lsp_typing
