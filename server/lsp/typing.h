// The requests that come with every keystroke, and so cannot wait for the assembler.
#pragma once

#include "ide/typing/scope.h"
#include "lsp/server.h"

namespace gfxasm::lsp {

using TypingQuery = std::function<Json(typing::Snapshots, const Cursor&)>;

/// Answers at once, from the document's newest text and the last check. It waits only for a document's first check.
void answer_while_typing(Server& server, const Json& params, const Reply& reply, const TypingQuery& query);

}  // namespace gfxasm::lsp
