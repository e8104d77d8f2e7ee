#include "lsp/typing.h"

#include <nlohmann/json.hpp>

namespace gfxasm::lsp {

void answer_while_typing(Server& server, const Json& params, const Reply& reply, const TypingQuery& query) {
  const auto answer = [&server, reply, uri = uri_in(params), position = params.at("position"), query] {
    const Document& document = *server.workspace.find(uri);
    reply(query(server.workspace.owner_of(document).snapshots,
                {document.file, server.protocol.offset_of(*document.file, position)}));
  };
  const Document* const document = server.document_in(params);
  if (document != nullptr && !server.workspace.owner_of(*document).snapshots.empty()) return answer();
  server.when_checked(params, reply, [answer](Snapshot&, const SourcePtr&) { answer(); });
}

}  // namespace gfxasm::lsp
