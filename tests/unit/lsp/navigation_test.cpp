#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "support/lsp_client.h"
#include "support/scratch.h"

namespace gfxasm::test::lsp_navigation {
namespace {

/// `k.s` is open. It and `other.s` include `shared.inc`.
struct Editor {
  explicit Editor(const Json& capabilities = Json::object()) {
    advertised = client.initialize(capabilities, {{"target", "gfx90a"}}, scratch.folder());
    client.open(main, ".include \"shared.inc\"\n/* é😀 */ v_mov_b32 v[sum], 0\nv_mov_b32 v0, v4\n");
  }

  Json rename(const std::string& context, const std::string& new_name) {
    Json params = client.at(main, context);
    params["newName"] = new_name;
    return client.response(client.send_request("textDocument/rename", params));
  }

  Json hints() {
    return client.request("textDocument/inlayHint",
                          {{"textDocument", {{"uri", main}}}, {"range", client.range_of(main, "v[sum], 0")}});
  }

  Scratch scratch;
  std::string shared = file_uri(scratch.write("shared.inc", ".set sum, 4 // the total\n"));
  std::string other = file_uri(scratch.write("other.s", ".include \"shared.inc\"\ns_nop sum\n"));
  std::string main = file_uri(scratch.path("k.s"));
  LspClient client;
  Json advertised;
};

TEST_CASE("the server leads to definitions and references") {
  Editor editor;
  LspClient& client = editor.client;
  const Json definitions = client.request("textDocument/definition", client.at(editor.main, "sum"));
  REQUIRE(definitions.size() == 1);
  CHECK(definitions[0]["uri"] == editor.shared);
  CHECK(definitions[0]["range"]["start"]["character"] == 5);

  const Json highlights = client.request("textDocument/documentHighlight", client.at(editor.main, "v4"));
  CHECK(highlights == Json::array({{{"range", client.range_of(editor.main, "v[sum]")}, {"kind", 3}},
                                   {{"range", client.range_of(editor.main, "v4")}, {"kind", 2}}}));

  Json params = client.at(editor.main, "sum");
  params["context"]["includeDeclaration"] = false;
  CHECK(client.request("textDocument/references", params).size() == 1);
  client.open(editor.other, read_file(editor.scratch.path("other.s")));
  client.diagnostics(editor.other);
  params["context"]["includeDeclaration"] = true;
  CHECK(client.request("textDocument/references", params).size() == 3);
}

TEST_CASE("hover puts a symbol above its instruction and a macro above what it emits") {
  Editor editor;
  const auto hover = [&](const std::string& context) {
    return editor.client.request("textDocument/hover", editor.client.at(editor.main, context))["contents"]["value"]
        .get<std::string>();
  };
  const std::string symbol = hover("sum");
  CHECK(contains(symbol, "the total"));
  CHECK(symbol.find("sum = 4") < symbol.find("the total"));
  CHECK(symbol.size() > symbol.find(".set sum, 4") + 30);
  editor.client.change(editor.main, "// Idles.\n.macro idle n\ns_nop \\n\n.endm\nidle 1\n");
  const std::string macro = hover("idle 1");
  CHECK(contains(macro, "emits"));
  CHECK(macro.find("Idles.") < macro.find("emits"));
}

TEST_CASE("highlights are limited to those nearest to the cursor") {
  Editor editor;
  std::string text;
  for (int line = 0; line < 3000; ++line) text += "v_mov_b32 v1, 0\n";
  editor.client.change(editor.main, text + "v_not_b32 v1, 0\n");
  const Json highlights =
      editor.client.request("textDocument/documentHighlight", editor.client.at(editor.main, "v_not_b32 <|>v1"));
  REQUIRE(highlights.size() == 2000);
  CHECK(highlights.back()["range"]["start"]["line"] == 3000);
}

TEST_CASE("the server renames in open and closed files") {
  Editor editor(R"({"textDocument": {"rename": {"prepareSupport": true}},
                    "workspace": {"workspaceEdit": {"documentChanges": true}}})"_json);
  CHECK(editor.advertised["renameProvider"]["prepareProvider"] == true);
  const Json prepared = editor.client.request("textDocument/prepareRename", editor.client.at(editor.main, "sum"));
  CHECK(prepared["range"] == editor.client.range_of(editor.main, "sum"));
  Json versions;
  const Json changes = editor.rename("sum", "total")["result"]["documentChanges"];
  for (const Json& change : changes) versions[change["textDocument"]["uri"]] = change["textDocument"]["version"];
  CHECK(versions == Json{{editor.main, 1}, {editor.other, nullptr}, {editor.shared, nullptr}});
  CHECK(editor.rename("sum", "v1")["error"]["message"] == "'v1' is a register");

  Editor plain;
  CHECK(plain.rename("sum", "total")["result"]["changes"].size() == 3);
}

TEST_CASE("the editor's settings switch inlay hints") {
  Editor editor(R"({"workspace": {"inlayHint": {"refreshSupport": true}}})"_json);
  const auto configure = [&](const Json& switches) {
    editor.client.notify("workspace/didChangeConfiguration", {{"settings", {{"gfxasm", {{"inlayHints", switches}}}}}});
    editor.client.next("workspace/inlayHint/refresh");
  };
  const Json hints = editor.hints();
  REQUIRE(hints.size() == 1);
  CHECK(hints[0]["label"] == "v4");
  CHECK(hints[0]["position"] == editor.client.range_of(editor.main, "v[sum]")["end"]);
  editor.client.open(editor.shared, ".set sum, 5\n");
  editor.client.next("workspace/inlayHint/refresh");
  CHECK(editor.hints().at(0)["label"] == "v5");
  configure({{"registers", false}, {"addresses", true}});
  CHECK(editor.hints().at(0)["label"] == "0x0000: 80 02 0a 7e");
  configure({{"registers", "no"}});
  CHECK(contains(editor.client.next("window/showMessage")["params"]["message"].get<std::string>(),
                 "inlayHints.registers"));
}

}  // namespace
}  // namespace gfxasm::test::lsp_navigation
