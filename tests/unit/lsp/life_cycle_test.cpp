#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/lsp_client.h"

namespace gfxasm::test {
namespace {

TEST_CASE("a session works over pipes and over a socket") {
  for (const Transport transport : {Transport::Pipes, Transport::Socket}) {
    LspClient client(transport, {"--stdio"});
    client.initialize({}, {{"target", "gfx942"}});
    const std::string uri = "untitled:one";
    client.open(uri, "s_nop 0\ns_endpgm\n");
    CHECK(client.diagnostics(uri).empty());
    client.replace(uri, "s_nop", "s_nonsense");
    CHECK(client.diagnostics(uri).at(0).at("range") == client.range_of(uri, "s_nonsense"));
    client.change(uri, "s_nop 1\ns_endpgm\n");
    CHECK(client.diagnostics(uri).empty());
    CHECK(client.request("textDocument/hover", client.at(uri, "s_<|>nop")).dump().find("01 00 80 bf") !=
          std::string::npos);
    CHECK(client.request("shutdown", {}).is_null());
    client.notify("exit", {});
    CHECK(client.wait_for_exit() == 0);
  }
}

}  // namespace
}  // namespace gfxasm::test
