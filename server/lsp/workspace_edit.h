#pragma once

#include "lsp/server.h"

namespace gfxasm::lsp {

/// With the open documents' present versions, if the client takes versions.
Json workspace_edit(const Server& server, const std::vector<Edit>& edits);

}  // namespace gfxasm::lsp
