#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/source_file.h"
#include "base/strings.h"
#include "support/lsp_client.h"
#include "support/paths.h"
#include "support/scratch.h"

namespace gfxasm::test::lsp_structure {
namespace {

/// A server with one open document, `k.s`, in a folder of its own.
struct Editor {
  explicit Editor(const Json& client_capabilities = Json::object(), const Json& settings = {{"target", "gfx942"}})
      : capabilities(client.initialize(client_capabilities, settings, scratch.folder())),
        unit(capabilities["positionEncoding"] == "utf-8" ? ColumnUnit::Byte : ColumnUnit::Utf16) {}

  Json ask(const std::string& method, Json params = Json::object()) {
    params["textDocument"]["uri"] = uri;
    return client.request("textDocument/" + method, params);
  }

  /// "text type modifier" for each token.
  std::vector<std::string> decoded(const Json& data) {
    const Json& legend = capabilities["semanticTokensProvider"]["legend"];
    const SourceFile file("", client.text(uri));
    std::vector<std::string> tokens;
    Position at;
    Offset last_end = 0;
    for (size_t index = 0; index < data.size(); index += 5) {
      const auto number = [&](size_t field) { return data.at(index + field).get<std::uint32_t>(); };
      at = {at.line + number(0), (number(0) == 0 ? at.column : 0) + number(1)};
      const Position end{at.line, at.column + number(2)};
      const TextRange range{file.offset_of(at, unit), file.offset_of(end, unit)};
      REQUIRE((last_end <= range.begin && !range.empty() && file.position_of(range.end, unit) == end));
      last_end = range.end;
      tokens.push_back(std::string(range.in(file.text())) + " " +
                       legend["tokenTypes"].at(number(3)).get<std::string>());
      for (size_t bit = 0; bit < legend["tokenModifiers"].size(); ++bit) {
        if ((number(4) >> bit & 1) != 0) tokens.back() += " " + legend["tokenModifiers"][bit].get<std::string>();
      }
    }
    return tokens;
  }

  std::string tokens() { return joined(decoded(ask("semanticTokens/full")["data"]), "|"); }

  std::string inactive_lines() {
    std::vector<std::string> lines;
    for (const std::string& token : decoded(ask("semanticTokens/full")["data"])) {
      if (token.ends_with(" comment inactive")) lines.push_back(token.substr(0, token.rfind(" comment")));
    }
    return joined(lines, "|");
  }

  std::string edited(const Json& edits) const {
    const SourceFile file("", client.text(uri));
    const auto offset = [&](const Json& at) { return file.offset_of({at["line"], at["character"]}, unit); };
    std::string text = file.text();
    for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
      const Offset begin = offset((*edit)["range"]["start"]);
      text.replace(begin, offset((*edit)["range"]["end"]) - begin, (*edit)["newText"].get<std::string>());
    }
    return text;
  }

  Json expand(const Json& argument) {
    return client.request("workspace/executeCommand",
                          {{"command", "gfxasm.expand"}, {"arguments", Json::array({argument})}});
  }

  /// "name file" for each.
  std::string search(const std::string& query) {
    std::vector<std::string> found;
    for (const Json& symbol : client.request("workspace/symbol", {{"query", query}})) {
      const std::string place = symbol["location"]["uri"];
      found.push_back(symbol["name"].get<std::string>() + " " + place.substr(place.rfind('/') + 1));
    }
    return joined(found, "|");
  }

  Scratch scratch;
  LspClient client;
  Json capabilities;
  ColumnUnit unit;
  std::string uri = file_uri(scratch.path("k.s"));
};

TEST_CASE("the outline and folds and selections need no target and follow edits") {
  const std::string text = ".macro m a\ninner:\n  s_nop (\n.endm\n; one\n; two\n.set n, 1 + 2\n";
  Editor nesting(R"({"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}})"_json, {});
  nesting.client.open(nesting.uri, text);
  const Json outline = nesting.ask("documentSymbol");
  CHECK(outline.at(0).at("children").at(0).at("selectionRange") == nesting.client.range_of(nesting.uri, "inner"));
  CHECK(outline.at(1).at("detail") == "1 + 2");
  CHECK(nesting.ask("foldingRange") == R"([{"startLine": 0, "endLine": 2}, {"startLine": 1, "endLine": 2},
                                           {"startLine": 4, "endLine": 5, "kind": "comment"}])"_json);
  const Json positions = Json::array({nesting.client.at(nesting.uri, "1 + 2")["position"]});
  CHECK(nesting.ask("selectionRange", {{"positions", positions}}).at(0).at("parent").at("range") ==
        nesting.client.range_of(nesting.uri, "1 + 2"));
  nesting.client.replace(nesting.uri, "set n", "set renamed");
  CHECK(nesting.ask("documentSymbol").at(1).at("name") == "renamed");

  Editor flat;
  CHECK(flat.ask("documentSymbol").is_null());
  flat.client.open(flat.uri, text);
  const Json inner = flat.ask("documentSymbol").at(1);
  CHECK(inner.at("containerName") == "m");
  CHECK(inner.at("location").at("uri") == flat.uri);
}

TEST_CASE("semantic tokens tell classes and register files and macros apart") {
  Editor editor;
  editor.scratch.write("m.inc", ".macro v_add_u32 x\n.endm\n.if 0\n.macro s_nop x\n.endm\n.endif\n.set n, 4\n");
  editor.client.open(editor.uri,
                     ".include \"m.inc\"\ngo: v_add_u32 n\nS_NOP 0\ns_nop 0\nds_read_b32 a1, v[n] offset:4\n"
                     "s_mov_b32 ttmp0, vcc_lo\ns_branch go\ns_nonsense s2\n.irp r, 1\nv_mov_b\\r v1\\r\n.endr");
  CHECK(editor.tokens() ==
        ".include keyword|m.inc string|go label definition|v_add_u32 macro|n enumMember|S_NOP keyword wait|0 number|"
        "s_nop keyword wait|0 number|ds_read_b32 function lds|a1 variable agpr|v variable vgpr|n enumMember|"
        "offset property|4 number|s_mov_b32 function scalar|ttmp0 variable ttmp|vcc_lo variable special|"
        "s_branch keyword branch|go label|s2 variable sgpr|.irp keyword|r parameter definition|1 number|"
        "v_mov_b function vector|\\r parameter|v1 variable vgpr|\\r parameter|.endr keyword");

  Editor untargeted(Json::object(), {});
  untargeted.scratch.write("m.inc", ".macro .load\n.endm\n");
  untargeted.client.open(untargeted.uri, ".include \"m.inc\"\n.load\n");
  CHECK(untargeted.tokens().ends_with("|.load macro"));
}

TEST_CASE("semantic tokens are split by line and measured in the agreed unit") {
  for (const char* const encoding : {"utf-8", "utf-16"}) {
    Editor editor(Json{{"general", {{"positionEncodings", Json::array({encoding})}}}});
    editor.client.open(editor.uri, "/* \xC3\xA9\r\n\r\n \xF0\x9F\x98\x80 */ s_endpgm\r\n");
    CHECK(editor.tokens() == "/* \xC3\xA9 comment|\xF0\x9F\x98\x80 */ comment|s_endpgm keyword branch");
  }
}

TEST_CASE("only what no expansion runs is dimmed") {
  Editor editor(R"({"workspace": {"semanticTokens": {"refreshSupport": true}}})"_json);
  editor.client.open(editor.uri, R"(.macro m x
  .if \x == 1
    s_nop 1
  .elseif \x == 2
    s_nop 2
  .else
    s_nop 3
  .endif
.endm
.macro unused
  .if 0
    s_nop 4
  .endif
.endm
m 1
m 2
.irp i, 0, 1
  .if \i
    s_nop 5
  .endif
.endr
.ifdef FLAG ; off
  ; why
  .if 1
  .endif
  m 3
.else
  s_nop 7
  .if 0
1:  s_nop 6
  .endif
.endif
)");
  CHECK(editor.inactive_lines() == "s_nop 3|; why|.if 1|.endif|m 3|1:  s_nop 6");
  editor.client.notify("workspace/didChangeConfiguration", {{"settings", {{"define", {{"FLAG", 1}}}}}});
  editor.client.next("workspace/semanticTokens/refresh");
  CHECK(editor.inactive_lines() == "s_nop 7|.if 0|1:  s_nop 6|.endif");
}

TEST_CASE("semantic tokens by range and by delta agree with the whole") {
  Editor editor;
  editor.client.open(editor.uri, "s_nop 0\ns_nop 0\nv_nop\ns_endpgm\n");
  CHECK(editor.decoded(
            editor.ask("semanticTokens/range", {{"range", editor.client.range_of(editor.uri, "v_nop\n")}})["data"]) ==
        std::vector<std::string>{"v_nop keyword wait"});
  Json last = editor.ask("semanticTokens/full");
  for (const auto& [from, to] : {std::pair("v_nop", "v_mov_b32 v0, 1"), {"s_nop 0\n", ""}, {"s_endpgm", "s_endpgm"}}) {
    editor.client.replace(editor.uri, from, to);
    std::vector<int> data = last["data"];
    const Json delta = editor.ask("semanticTokens/full/delta", {{"previousResultId", last["resultId"]}});
    for (const Json& edit : delta.at("edits")) {
      const std::vector<int> inserted = edit["data"];
      const auto start = data.begin() + edit["start"].get<int>();
      data.insert(data.erase(start, start + edit["deleteCount"].get<int>()), inserted.begin(), inserted.end());
    }
    last = editor.ask("semanticTokens/full/delta", {{"previousResultId", "unknown"}});
    CHECK(last.at("data") == data);
  }
}

TEST_CASE("includes are links") {
  Editor editor(Json::object(), {{"include", "inc"}});
  const std::string path = editor.scratch.write("inc/a b.inc", "");
  editor.client.open(editor.uri, ".include \"missing.inc\"\n.if 0\n.include \"a b.inc\"\n.endif\n");
  CHECK(editor.ask("documentLink") ==
        Json::array({{{"range", editor.client.range_of(editor.uri, "a b.inc")}, {"target", file_uri(path)}}}));
}

TEST_CASE("workspace symbols come from open documents and their includes and the disk") {
  const Scratch outside;
  outside.write("far.inc", ".macro tile_far\n.endm\n");
  Editor editor(Json::object(), {{"include", outside.folder()}});
  editor.scratch.write("k.s", "tile_saved:\n");
  editor.scratch.write("x86.s", "tile_x86:\nret\n");
  editor.scratch.write("deep/er/b.s",
                       "the_idle:\nTile = 1\nTile = 2\n.amdgpu_metadata\ntile_key: 1\n.end_amdgpu_metadata\n");
  editor.client.open(editor.uri, ".include \"far.inc\"\ntile_typed:\n");
  CHECK(editor.search("tile") == "Tile b.s|tile_typed k.s|tile_far far.inc|the_idle b.s");
  std::string many;
  for (int index = 0; index < 3000; ++index) many += "a_tile" + std::to_string(index) + ":\n";
  editor.scratch.write("deep/er/b.s", many + ".set tile, 1\n");
  CHECK(editor.search("tile").starts_with("tile b.s|tile_typed k.s|tile_far far.inc|a_tile0 b.s"));
  CHECK(editor.client.request("workspace/symbol", {{"query", ""}}).size() == 500);
}

TEST_CASE("the server expands a call or the file") {
  Editor editor;
  editor.client.open(editor.uri,
                     ".macro inner x\ns_nop \\x\n.endm\n.macro outer x\ninner \\x\n.endm\nouter 1\nouter 2\n");
  const Json call = editor.expand(editor.client.at(editor.uri, "outer 2"));
  REQUIRE(call["lines"].size() == 1);
  CHECK(call["lines"][0]["text"] == "  s_nop 2");
  CHECK(call["lines"][0]["location"]["range"] == editor.client.range_of(editor.uri, "s_nop \\x"));
  CHECK(call["lines"][0]["from"][1]["location"]["range"] == editor.client.range_of(editor.uri, "outer 2"));
  CHECK(editor.expand(editor.client.at(editor.uri, "inner \\x"))["lines"].size() == 2);
  CHECK(editor.expand(editor.client.at(editor.uri, "s_nop")).is_null());
  CHECK(contains(editor.expand({{"textDocument", {{"uri", editor.uri}}}})["text"].get<std::string>(), "  s_nop 1 "));
  CHECK_THROWS(editor.client.request("workspace/executeCommand", {{"command", "other"}}));
}

TEST_CASE("the server formats a document or a range") {
  Editor editor;
  editor.client.open(editor.uri, "s_nop   0\r\nv_mov_b32 v0,v1\r\n");
  CHECK(editor.edited(editor.ask("formatting")) == "  s_nop 0\r\n  v_mov_b32 v0, v1\r\n");
  CHECK(editor.edited(editor.ask("rangeFormatting", {{"range", editor.client.range_of(editor.uri, "v0")}})) ==
        "s_nop   0\r\n  v_mov_b32 v0, v1\r\n");
  editor.client.change(editor.uri, ".ascii \"one\ns_nop   0\n\"\n");
  CHECK_THROWS_WITH(editor.ask("formatting"), doctest::Contains("would change its object"));
}

TEST_CASE("every structure request is answered on cut-off copies of the examples") {
  Editor editor(Json::object(), {{"include", source_path("examples/include")}});
  editor.client.open(editor.uri, "");
  for (const std::string example : {"gfx942/saxpy.s", "gfx1100/reduce_sum.s", "gfx1250/scaled_tile.s"}) {
    const std::string text = "// gfxasm: target=" + example.substr(0, example.find('/')) + "\n" +
                             read_file(source_path("examples/" + example));
    for (size_t size = text.size(); size > 300; size -= 271) {
      INFO(example, " cut at ", size);
      editor.client.change(editor.uri, text.substr(0, size));
      CHECK(!editor.tokens().empty());
      for (const std::string method : {"documentSymbol", "foldingRange", "documentLink", "formatting"})
        CHECK(editor.ask(method).is_array());
      CHECK(!editor.expand({{"textDocument", {{"uri", editor.uri}}}})["lines"].empty());
    }
  }
}

}  // namespace
}  // namespace gfxasm::test::lsp_structure
