#pragma once

#include "lsp/connection.h"
#include "lsp/protocol.h"
#include "lsp/workspace.h"

namespace gfxasm::lsp {

/// What the handlers share. Each feature has a file with an `add_` function, which sets its handlers and adds its
/// capabilities to the answer to `initialize`.
struct Server {
  EventLoop& loop;
  Connection& connection;
  Workspace& workspace;
  Protocol& protocol;
  /// The first workspace folder; empty if there is none.
  std::string root;

  using SnapshotQuery = std::function<Json(Snapshot&, const SourcePtr&)>;
  using CursorQuery = std::function<Json(Snapshot&, const Cursor&)>;

  /// Answers with `query` once the edits so far to `params.textDocument` have been checked. The answer is null for a
  /// document that is not open, and an error if it changes meanwhile or the check takes too long.
  void answer_when_checked(const Json& params, const Reply& reply, SnapshotQuery query);
  /// The same, at `params.position`.
  void answer_at_cursor(const Json& params, const Reply& reply, CursorQuery query);
};

void add_text_sync(Server& server, Json& capabilities);
void add_configuration(Server& server);
void add_hover(Server& server, Json& capabilities);

/// Takes the editor's settings, with or without the `gfxasm` key around them, and tells the user what is wrong there.
void apply_settings(Server& server, const Json& settings);

}  // namespace gfxasm::lsp
