#include "ide/hover.h"

#include <nlohmann/json.hpp>

#include "lsp/features.h"
#include "lsp/line_checks.h"

namespace gfxasm::lsp {

void add_hover(Server& server, Json& capabilities) {
  capabilities["hoverProvider"] = true;
  server.connection.on_request("textDocument/hover", [&](const Json& params, const Reply& reply) {
    const auto query = [&protocol = server.protocol](Snapshot& snapshot, const Cursor& cursor) -> Json {
      const std::optional<Hover> hover = hover_at(snapshot, cursor);
      if (!hover) return nullptr;
      return {{"contents", protocol.markup(hover->page, "/textDocument/hover/contentFormat")},
              {"range", protocol.range(*cursor.file, hover->range)}};
    };
    if (!server.line_checks.answer(server, params, reply, query))
      server.answer_aside(Reader::Hover, params, reply, query, IfOvertaken::Answer);
  });
}

}  // namespace gfxasm::lsp
