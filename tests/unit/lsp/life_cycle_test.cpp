#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "lsp/framing.h"
#include "support/lsp_client.h"
#include "support/paths.h"
#include "support/process.h"

namespace gfxasm::test::lsp_life_cycle {
namespace {

const std::string uri = "untitled:one";
const std::string hover = "textDocument/hover";
/// LLVM never finishes the padding, so a request about this text stays open until the worker's deadline.
const std::string endless = "s_nop 0\n.byte 1\n.p2align 2\n";

struct Editor : LspClient {
  Editor() { initialize({}, {{"target", "gfx942"}}); }

  int error_code(const Json& id) { return response(id).at("error").at("code"); }
  bool hover_shows(const std::string& context, std::string_view part) {
    return contains(request(hover, at(uri, context)).dump(), part);
  }
};

std::string message(Json content) {
  content["jsonrpc"] = "2.0";
  return lsp::framed(content.dump());
}

std::string whole_change(int version, const std::string& text) {
  return message({{"method", "textDocument/didChange"},
                  {"params",
                   {{"textDocument", {{"uri", uri}, {"version", version}}},
                    {"contentChanges", Json::array({{{"text", text}}})}}}});
}

TEST_CASE("a session works over pipes and over a socket") {
  for (const Transport transport : {Transport::Pipes, Transport::Socket}) {
    LspClient client(transport, {"--stdio", "--clientProcessId=1"});
    client.initialize({}, {{"target", "gfx942"}});
    client.open(uri, "s_nop 0\ns_endpgm\n");
    CHECK(client.diagnostics(uri).empty());
    client.replace(uri, "s_nop", "s_nonsense");
    CHECK(client.diagnostics(uri).at(0).at("range") == client.range_of(uri, "s_nonsense"));
    client.change(uri, "s_nop 1\ns_endpgm\n");
    CHECK(client.diagnostics(uri).empty());
    CHECK(contains(client.request(hover, client.at(uri, "s_<|>nop")).dump(), "01 00 80 bf"));
    CHECK(client.request("shutdown", {}).is_null());
    client.notify("exit", {});
    CHECK(client.wait_for_exit() == 0);
  }
}

TEST_CASE("requests outside a session are refused with the codes of the specification") {
  LspClient client;
  const auto code_of = [&](const std::string& method) {
    return client.response(client.send_request(method, Json::object())).at("error").at("code");
  };
  CHECK(code_of(hover) == -32002);
  CHECK(code_of("shutdown") == -32002);
  client.open(uri, "s_nonsense\n");
  CHECK(client.initialize({}, {}).at("positionEncoding") == "utf-16");
  CHECK(code_of("initialize") == -32600);
  client.notify("$/unheardOf", {});
  CHECK(code_of("$/unheardOf") == -32601);
  CHECK(code_of(hover) == -32602);
  CHECK(client.request(hover, client.at(uri, "s_")).is_null());
  client.request("shutdown", {});
  CHECK(code_of(hover) == -32600);
  client.close_input();
  CHECK(client.wait_for_exit() == 0);
  CHECK(client.take_unclaimed().empty());
}

TEST_CASE("leaving without shutdown gives status 1 and still answers what is open") {
  for (const bool says_exit : {true, false}) {
    Editor editor;
    editor.open(uri, endless);
    const Json id = editor.send_request(hover, editor.at(uri, "s_nop"));
    editor.send({{"id", id}, {"method", hover}, {"params", editor.at(uri, "s_nop")}});
    says_exit ? editor.notify("exit", {}) : editor.close_input();
    for (int each = 0; each < 2; ++each) CHECK(editor.error_code(id) == -32800);
    CHECK(editor.wait_for_exit() == 1);
  }
}

TEST_CASE("the server reads a session from a file") {
  const Outcome outcome = run({built_program("gfxasm"), "lsp"},
                              {.input = message({{"id", 1}, {"method", "initialize"}}) +
                                        message({{"id", 2}, {"method", "shutdown"}}) + message({{"method", "exit"}})});
  CHECK(outcome.status == 0);
  CHECK(outcome.output.ends_with(message({{"id", 2}, {"result", nullptr}})));
  CHECK(outcome.errors.empty());
}

TEST_CASE_FIXTURE(Editor, "a malformed message gets an error and the next one works") {
  for (const auto& [bytes, code] : std::vector<std::pair<std::string, int>>{
           {lsp::framed("{\"id\": 1, "), -32700},
           {lsp::framed(""), -32700},
           {"Content-Length: many\r\n\r\n", -32700},
           {"Content-Length: 99999999999\r\n\r\n{}", -32700},
           {"Content-Length: -1\r\n\r\n{}", -32700},
           {"Content-Length: 2\r\nContent-Type: text; charset=utf-16\r\n\r\n{}", -32700},
           {lsp::framed(std::string(100'000, '[')), -32700},
           {lsp::framed("[" + std::string(4'000'001, ',') + "]"), -32700},
           {lsp::framed(R"({"id": null, "method": "shutdown"})"), -32600},
           {"Content-Type: text\r\n\r\n", -32700},
           {lsp::framed("[]"), -32600},
           {lsp::framed("7"), -32600},
           {lsp::framed(R"({"method": 3})"), -32600},
           {lsp::framed(R"({"id": {}, "method": "shutdown"})"), -32600},
           {lsp::framed(std::string(5000, '[') + std::string(5000, ']')), -32600}}) {
    CAPTURE(bytes.substr(0, 60));
    send_bytes(bytes);
    CHECK(error_code(nullptr) == code);
  }
  CHECK(contains(next("window/showMessage").dump(), "may have missed an edit"));
  send_bytes(lsp::framed(R"({"id": "deep", "result": 0, "method": "textDocument/hover", "params": )" +
                         std::string(100'000, '[') + R"("]\"")" + std::string(100'000, ']') + "}"));
  CHECK(error_code("deep") == -32602);
  notify("textDocument/didOpen", {{"textDocument", 5}});
  CHECK(next("window/logMessage").at("params").at("type") == 1);
  for (const char byte : "content-type: text\r\n" + message({{"id", "é"}, {"method", "shutdown"}}))
    send_bytes({&byte, 1});
  CHECK(response("é").at("result").is_null());
}

TEST_CASE_FIXTURE(Editor, "text that is not Unicode keeps its columns") {
  for (const std::string odd : {"\xE9", "\\ud83d"}) {
    open(uri, "/* ? */ s_nonsense\n");
    const Json expected = diagnostics(uri);
    close(uri);
    CHECK(diagnostics(uri).empty());
    send_bytes(lsp::framed(R"({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": ")" + uri +
                           R"(", "version": 0, "text": "/* )" + odd + R"( */ s_nonsense\n"}}})"));
    CHECK(diagnostics(uri) == expected);
  }
}

TEST_CASE_FIXTURE(Editor, "a cancelled request gets one answer") {
  open(uri, endless);
  const Json id = send_request(hover, at(uri, "s_nop"));
  for (const Json& cancelled : {id, id, Json("unknown")}) notify("$/cancelRequest", {{"id", cancelled}});
  CHECK(error_code(id) == -32800);
  change(uri, "s_endpgm\n");
  CHECK(diagnostics(uri).empty());
  close_input();
  wait_for_exit();
  CHECK(take_unclaimed().empty());
}

TEST_CASE_FIXTURE(Editor, "closing a document answers the requests that wait for it") {
  open(uri, endless);
  const Json id = send_request(hover, at(uri, "s_nop"));
  close(uri);
  CHECK(response(id).at("result").is_null());
}

TEST_CASE_FIXTURE(Editor, "hover follows each edit even when the next is already on its way") {
  open(uri, "s_nop 0\n");
  std::string burst;
  for (int count = 1; count <= 5; ++count) {
    burst += whole_change(count + 1, "s_nop " + std::to_string(count) + "\n");
    burst += message({{"id", 100 + count}, {"method", hover}, {"params", at(uri, "s_nop")}});
  }
  send_bytes(burst);
  for (int count = 1; count <= 5; ++count)
    CHECK(contains(response(100 + count).dump(), "0" + std::to_string(count) + " 00 80 bf"));
}

TEST_CASE_FIXTURE(Editor, "a line that crashes or hangs LLVM is marked and the next edit works") {
  open(uri, "");
  for (const std::string lines : {".text\n.set a, alignto(4, 0)\n", ".byte 1\n.p2align 2\n"}) {
    CAPTURE(lines);
    change(uri, "s_nop 0\n" + lines + "s_endpgm\n");
    const Json found = diagnostics(uri);
    REQUIRE(!found.empty());
    CHECK(found.back().at("range").at("start").at("line") == 2);
    change(uri, ".print \"not for the protocol\"\ns_nop 3\ns_endpgm\n");
    CHECK(diagnostics(uri).empty());
    CHECK(hover_shows("s_nop", "03 00 80 bf"));
  }
}

}  // namespace
}  // namespace gfxasm::test::lsp_life_cycle
