// Clients that can do little, send nonsense, or send too much.
#include <doctest/doctest.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/format.h"
#include "base/strings.h"
#include "support/lsp_client.h"
#include "support/process_tree.h"
#include "support/scratch.h"

namespace gfxasm::test::lsp_rough_clients {
namespace {

const std::string uri = "untitled:one";
const Json settings{{"target", "gfx942"}};
const Json document{{"textDocument", {{"uri", uri}}}};

Json place(const Json& line, const Json& character) {
  return {{"line", line}, {"character", character}};
}

void insert(LspClient& client, const Json& start, const Json& end, const std::string& text) {
  const Json change{{"range", {{"start", start}, {"end", end}}}, {"text", text}};
  client.notify("textDocument/didChange",
                {{"textDocument", {{"uri", uri}}}, {"contentChanges", Json::array({change})}});
}

/// Sends every request and command with `params`, and returns the ids.
std::vector<Json> ask_everything(LspClient& client, const Json& capabilities, const Json& params) {
  std::vector<Json> ids;
  for (const std::string_view name :
       split("hover definition references documentHighlight prepareRename rename inlayHint completion signatureHelp "
             "codeAction selectionRange formatting rangeFormatting semanticTokens/range semanticTokens/full "
             "semanticTokens/full/delta documentSymbol foldingRange documentLink codeLens",
             " "))
    ids.push_back(client.send_request("textDocument/" + std::string(name), params));
  for (const Json& command : capabilities["executeCommandProvider"]["commands"]) {
    if (command == "gfxasm.probe" && params.contains("position") && params["position"].is_object()) continue;
    ids.push_back(
        client.send_request("workspace/executeCommand", {{"command", command}, {"arguments", Json::array({params})}}));
  }
  return ids;
}

Json whole_params() {
  Json params = document;
  params.update({{"position", place(0, 2)},
                 {"positions", Json::array({place(0, 2)})},
                 {"includer", nullptr},
                 {"range", {{"start", place(0, 0)}, {"end", place(1, 0)}}},
                 {"newName", "m"},
                 {"context", Json::object()}});
  return params;
}

TEST_CASE("every request gets one answer whatever its parameters are") {
  const Scratch empty_workspace;
  LspClient client;
  const Json capabilities = client.initialize({}, settings, empty_workspace.folder());
  client.open(uri, "n: s_nop 0\ns_branch n\n");
  const std::vector<Json> odd_values{nullptr,        "x", -1, 1.5, 1e300, Json::array({true}), place(-1, 4e9),
                                     place(0.5, "x")};
  for (const char* const pointer :
       {"", "/textDocument", "/textDocument/uri", "/position", "/position/line", "/positions", "/range/end",
        "/context/only", "/newName", "/data", "/query", "/contentChanges"}) {
    for (const Json& value : odd_values) {
      Json params = whole_params();
      params[Json::json_pointer(pointer)] = value;
      INFO(params.dump());
      std::vector<Json> ids = ask_everything(client, capabilities, params);
      for (const char* const method : {"completionItem/resolve", "workspace/symbol", "workspace/executeCommand"})
        ids.push_back(client.send_request(method, params));
      for (const Json& id : ids) CHECK(client.response(id).value("/error/code"_json_pointer, 0) != -32603);
      for (const char* const method :
           {"textDocument/didOpen", "textDocument/didChange", "textDocument/didSave", "$/cancelRequest",
            "workspace/didChangeConfiguration", "workspace/didChangeWorkspaceFolders"})
        client.notify(method, params);
      for (const Json& message : client.take_unclaimed()) CHECK(message.contains("method"));
    }
  }
  CHECK(contains(client.request("textDocument/hover", client.at(uri, "s_nop")).dump(), "00 00 80 bf"));
}

TEST_CASE("a document that is closed or past the limit gives null") {
  LspClient client;
  const Json capabilities = client.initialize({}, settings);
  client.open(uri, "s_nop 0\n");
  client.close(uri);
  insert(client, place(0, 0), place(0, 0), "s_nonsense\n");
  for (const Json& id : ask_everything(client, capabilities, whole_params()))
    CHECK(client.response(id).at("result").is_null());

  const std::string text(source_size_limit_bytes + 1, ' ');
  const std::string before =
      R"({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:large", "text": ")";
  client.send_bytes(formatted("Content-Length: {}\r\n\r\n{}", before.size() + text.size() + 4, before));
  client.send_bytes(text);
  client.send_bytes("\"}}}");
  CHECK(contains(client.diagnostics("untitled:large").dump(), "limit of 128 MiB"));
  CHECK(client.request("textDocument/foldingRange", {{"textDocument", {{"uri", "untitled:large"}}}}).is_null());
}

TEST_CASE("an edit outside the text lands at the nearest place in it") {
  LspClient client;
  client.initialize({}, settings);
  client.open(uri, "nop 0\r\n");
  insert(client, place(-1, -1), place(0, 0.5), "s_");
  insert(client, place(0, 1e300), place(0, 6), "7");
  insert(client, place(9, 9), place(4e9, 0), "s_endpgm");
  const Json expand{{"command", "gfxasm.expand"}, {"arguments", Json::array({document})}};
  CHECK(contains(client.request("workspace/executeCommand", expand)["text"].dump(), "\\n  s_endpgm"));
  CHECK(contains(client.request("textDocument/hover", whole_params()).dump(), "07 00 80 bf"));
}

TEST_CASE("a burst of 1000 edits and requests is answered and does not keep each version") {
  LspClient client;
  client.initialize({}, settings);
  client.open(uri, "s_nop 0\ns_endpgm\n// " + std::string(500'000, 'x') + "\n");
  client.diagnostics(uri);
  const std::uint64_t memory_before = peak_memory_bytes(client.process());
  std::vector<Json> ids;
  for (int count = 1; count <= 1000; ++count) {
    insert(client, place(0, 6), place(0, 99), std::to_string(count % 8));
    ids.push_back(
        client.send_request(count % 2 == 0 ? "textDocument/hover" : "textDocument/foldingRange", whole_params()));
  }
  for (const Json& id : ids) CHECK(client.response(id).value("/error/code"_json_pointer, -32801) == -32801);
  insert(client, place(0, 6), place(0, 6), "1");
  CHECK(contains(client.request("textDocument/hover", whole_params()).dump(), "0a 00 80 bf"));
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  CHECK(peak_memory_bytes(client.process()) - memory_before < 150U << 20);
#else
  CHECK(memory_before > 0);
#endif
}

TEST_CASE("the server outlives its files and its workspace") {
  const Scratch folder;
  folder.write("root/a.inc", "s_nonsense\n");
  const std::string file = file_uri(folder.write("root/k.s", "s_endpgm\n"));
  LspClient client;
  client.initialize({}, settings, folder.path("root"));
  client.open(uri, ".include \"a.inc\"\n");
  CHECK(client.diagnostics(file_uri(folder.path("root/a.inc"))).size() == 1);
  std::filesystem::remove_all(folder.path("root"));
  client.open(file, "s_worse\n");
  CHECK(client.diagnostics(file).size() == 1);
  CHECK(client.diagnostics(file_uri(folder.path("root/a.inc"))).empty());
}

TEST_CASE("notes and kinds are given as the client can show them") {
  const std::string text = ".set count, 1\n.macro m\ns_nonsense\n.endm\nm\ns_nop co\n";
  for (const bool can : {false, true}) {
    LspClient client;
    client.initialize(can ? R"({"textDocument": {"publishDiagnostics": {"relatedInformation": true},
                                "completion": {"completionItemKind": {"valueSet": [1]}}}})"_json
                          : Json(),
                      settings);
    client.open(uri, text);
    const Json error = client.diagnostics(uri).at(0);
    CHECK(error.contains("relatedInformation") == can);
    CHECK(contains(error["message"].get<std::string>(), "\nline 5: ") != can);
    const Json item = client.request("textDocument/completion", client.at(uri, "s_nop co<|>"))["items"].at(0);
    CHECK(item["label"] == "count");
    CHECK((item["kind"] > 18) == can);
  }
}

TEST_CASE("a client without code action literals gets commands") {
  LspClient client;
  CHECK(client.initialize({{"workspace", {{"applyEdit", true}}}}, settings)["codeActionProvider"] == true);
  client.open(uri, "s_endpgmm\n");
  const Json action = client.request("textDocument/codeAction", whole_params()).at(0);
  CHECK(!action.contains("edit"));
  client.request("workspace/executeCommand", action);
  CHECK(client.next("workspace/applyEdit")["params"]["edit"]["changes"][uri][0]["newText"] == "s_endpgm");
}

TEST_CASE("the server follows the workspace folders and registers for settings") {
  const Scratch folder;
  folder.write("one/a.s", "in_one:\ns_endpgm\n");
  folder.write("two/b.s", "in_two:\ns_endpgm\n");
  LspClient client;
  client.request("initialize", {{"rootPath", folder.path("one")},
                                {"capabilities",
                                 R"({"workspace": {"didChangeConfiguration": {"dynamicRegistration": true}}})"_json}});
  client.notify("initialized", Json::object());
  CHECK(client.next("client/registerCapability")["params"]["registrations"][0]["method"] ==
        "workspace/didChangeConfiguration");
  const auto only_symbol = [&] {
    const Json found = client.request("workspace/symbol", {{"query", "in_"}});
    REQUIRE(found.size() == 1);
    return found[0]["name"];
  };
  CHECK(only_symbol() == "in_one");
  const auto listed = [&](const std::string& name) { return Json::array({{{"uri", file_uri(folder.path(name))}}}); };
  client.notify("workspace/didChangeWorkspaceFolders",
                {{"event", {{"added", listed("two")}, {"removed", listed("one")}}}});
  CHECK(only_symbol() == "in_two");
}

TEST_CASE("a code lens does not hold up a completion") {
  std::string text = ".type k,@function\nk:\n";
  for (int index = 0; index < 3000; ++index)
    text += formatted("l{}: v_add_u32 v{}, v1, v2\ns_cbranch_vccz l{}\n", index, index % 200, index / 2);
  LspClient client;
  client.initialize({}, settings);
  client.open(uri, text + "s_endpgm\n");
  client.diagnostics(uri);
  const auto request = [&](const std::string& id, const std::string& method) {
    const std::string body = Json{{"id", id}, {"method", method}, {"params", whole_params()}}.dump();
    return formatted("Content-Length: {}\r\n\r\n{}", body.size(), body);
  };
  client.send_bytes(request("lens", "textDocument/codeLens") + request("completion", "textDocument/completion"));
  CHECK(client.response("lens").at("result").size() == 1);
  CHECK(client.take_unclaimed().at(0).at("id") == "completion");
}

}  // namespace
}  // namespace gfxasm::test::lsp_rough_clients
