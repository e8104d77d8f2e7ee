#include "ide/include_links.h"

#include <nlohmann/json.hpp>

#include "lsp/features.h"

namespace gfxasm::lsp {
namespace {

void answer_with_links(Server& server, const Reply& reply, const Analysis& analysis, const SourcePtr& file) {
  const IncludeScope scope{analysis.file, analysis.settings.include_folders, server.workspace.unsaved_files()};
  server.syntax.run_on_tree(
      reply, file, [&server, file, scope](const syntax::Document& tree, const std::stop_token&) -> Answerer {
        return [&server, file, links = include_links(tree, scope)](const Reply& waiting) {
          Json result = Json::array();
          for (const IncludeLink& link : links)
            result.push_back(
                {{"range", server.protocol.range(*file, link.range)}, {"target", server.protocol.uri(*link.target)}});
          waiting(result);
        };
      });
}

}  // namespace

void add_include_links(Server& server, Json& capabilities) {
  capabilities["documentLinkProvider"] = {{"resolveProvider", false}};
  server.connection.on_request("textDocument/documentLink", [&](const Json& params, const Reply& reply) {
    server.when_checked(params, reply, [&server, reply](Snapshot& snapshot, const SourcePtr& file) {
      answer_with_links(server, reply, snapshot.analysis(), file);
    });
  });
}

}  // namespace gfxasm::lsp
