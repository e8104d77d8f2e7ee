#include "lsp/workspace_edit.h"

#include <nlohmann/json.hpp>

namespace gfxasm::lsp {

Json workspace_edit(const Server& server, const std::vector<Edit>& edits) {
  std::map<const SourceFile*, Json> by_file;
  for (const auto& [place, text] : edits)
    by_file[place.file.get()].push_back(
        {{"range", server.protocol.range(*place.file, place.range)}, {"newText", text}});
  Json edit = Json::object();
  for (auto& [file, list] : by_file) {
    const std::string uri = server.protocol.uri(*file);
    if (!server.protocol.client_has("/workspace/workspaceEdit/documentChanges")) {
      edit["changes"][uri] = std::move(list);
      continue;
    }
    const Document* const document = server.workspace.find(uri);
    edit["documentChanges"].push_back(
        {{"textDocument", {{"uri", uri}, {"version", document != nullptr ? Json(document->version) : Json()}}},
         {"edits", std::move(list)}});
  }
  return edit;
}

}  // namespace gfxasm::lsp
