#include "lsp/typing.h"

#include <nlohmann/json.hpp>

namespace gfxasm::lsp {

void answer_while_typing(Server& server, const Json& params, const Reply& reply, const TypingQuery& query) {
  const std::string uri = params.at("textDocument").at("uri");
  const auto answer = [&server, uri, position = params.at("position"), query] {
    const Document& document = *server.workspace.find(uri);
    return query(server.workspace.owner_of(document).snapshots,
                 {document.file, server.protocol.offset_of(*document.file, position)});
  };
  const Document* const document = server.workspace.find(uri);
  if (document != nullptr && !server.workspace.owner_of(*document).snapshots.empty()) return reply(answer());
  server.answer_when_checked(params, reply, [answer](Snapshot&, const SourcePtr&) { return answer(); });
}

}  // namespace gfxasm::lsp
