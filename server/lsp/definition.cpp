#include "ide/navigation/definition.h"

#include <nlohmann/json.hpp>

#include "lsp/features.h"

namespace gfxasm::lsp {

void add_definition(Server& server, Json& capabilities) {
  capabilities["definitionProvider"] = true;
  server.connection.on_request("textDocument/definition", [&](const Json& params, const Reply& reply) {
    const auto query = [&](Snapshot& snapshot, const Cursor& cursor) {
      const Files files = server.workspace.unsaved_files();
      navigation::Scope scope(snapshot, files);
      Json locations = Json::array();
      for (const FileRange& place : navigation::definitions_at(scope, cursor))
        locations.push_back(server.protocol.location(place));
      return locations;
    };
    server.answer_at_cursor(params, reply, query, IfOvertaken::Answer);
  });
}

}  // namespace gfxasm::lsp
