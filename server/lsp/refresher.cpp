#include "lsp/refresher.h"

#include <nlohmann/json.hpp>

namespace gfxasm::lsp {

std::shared_ptr<Refresher> Refresher::add_to(Server& server, const std::string& feature) {
  auto refresher = std::make_shared<Refresher>();
  const bool may_ask = server.protocol.client_has("/workspace/" + feature + "/refreshSupport");
  server.check_observers.emplace_back([&server, refresher, may_ask, method = "workspace/" + feature + "/refresh"] {
    if (refresher->forget_outdated(server.workspace) && may_ask) server.connection.request(method, nullptr);
  });
  return refresher;
}

void Refresher::note_answer(const Workspace& workspace, const Json& params) {
  if (const Document* const document = workspace.find(uri_in(params)))
    basis_by_uri_[document->uri] = {document->version, workspace.owner_of(*document).checked_at};
}

bool Refresher::forget_outdated(const Workspace& workspace) {
  std::erase_if(basis_by_uri_, [&](const auto& entry) { return workspace.find(entry.first) == nullptr; });
  const size_t outdated = std::erase_if(basis_by_uri_, [&](const auto& entry) {
    const Document& document = *workspace.find(entry.first);
    const Document& owner = workspace.owner_of(document);
    return document.version == entry.second.version && !owner.is_stale() && owner.checked_at != entry.second.checked_at;
  });
  return outdated > 0;
}

}  // namespace gfxasm::lsp
