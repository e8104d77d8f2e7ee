#pragma once

#include "ide/inlay_hints.h"
#include "lsp/connection.h"
#include "lsp/folders.h"
#include "lsp/protocol.h"
#include "lsp/syntax_thread.h"
#include "lsp/workspace.h"

namespace gfxasm::lsp {

class SaveChecks;
class LineChecks;

/// What becomes of a request whose document is edited again before the text that it is about has been checked.
enum class IfOvertaken : std::uint8_t {
  /// For answers that would do harm in the new text, as edits would.
  Fail,
  /// From the earlier text, unless checking that too would hold up later edits.
  Answer,
};

struct Deadline {
  std::chrono::seconds time{15};
  Answerer if_missed = failing(ErrorCode::RequestFailed, "the assembler has not finished with this request");
};

/// `params.textDocument.uri`. Throws if there is none.
std::string uri_in(const Json& params);

/// What the handlers share, and the ways in which they come to an answer. Each way gives null for a document that is
/// not open or is past the limit of size.
struct Server {
  EventLoop& loop;
  Connection& connection;
  Workspace& workspace;
  Protocol& protocol;
  SyntaxThread& syntax;
  Lane& hover_lane;
  Lane& survey_lane;
  SaveChecks& save_checks;
  LineChecks& line_checks;
  Folders folders;
  InlayHintOptions hints;
  /// Called when a check has ended, or a document was closed.
  std::vector<std::function<void()>> check_observers;
  /// What `workspace/executeCommand` runs, by name.
  std::map<std::string, Connection::RequestHandler> commands;

  using SnapshotTask = std::function<void(Snapshot&, const SourcePtr&)>;
  using SnapshotWork = std::function<Answerer(Snapshot&, const SourcePtr&)>;
  using CursorQuery = std::function<Json(Snapshot&, const Cursor&)>;

  /// `handler` gets the command's one argument, an object. docs/protocol.md describes every command.
  void add_command(const std::string& name, Connection::RequestHandler handler) { commands[name] = std::move(handler); }

  /// `params.textDocument`, if requests about it are to be answered.
  const Document* document_in(const Json& params) const;

  /// Runs `task` on the main thread once the edits so far to `params.textDocument` have been checked, and leaves the
  /// answer to it. The request fails if the check takes too long.
  void when_checked(const Json& params, const Reply& reply, SnapshotTask task,
                    IfOvertaken if_overtaken = IfOvertaken::Fail);
  /// The same, answering with `query` at `params.position`.
  void answer_at_cursor(const Json& params, const Reply& reply, CursorQuery query,
                        IfOvertaken if_overtaken = IfOvertaken::Fail);

  /// As `when_checked`, for work that may take long on a large file. `prepare` runs on the main thread, and what it
  /// gives runs in the reader's lane, where of all this it may use only `protocol`, and not for a URI or a location.
  void work_aside(Reader reader, const Json& params, const Reply& reply, const std::function<SnapshotWork()>& prepare,
                  IfOvertaken if_overtaken = IfOvertaken::Fail);
  /// The same, answering with `query` at `params.position`.
  void answer_aside(Reader reader, const Json& params, const Reply& reply, CursorQuery query,
                    IfOvertaken if_overtaken = IfOvertaken::Fail);

  /// Answers with `query`, run on the syntax thread, for `params.textDocument` as it is now.
  void answer_from_tree(const Json& params, const Reply& reply, std::function<Json(const syntax::Document&)> query);

  /// Runs `work` on the thread of the checks, as `Workspace::check_in_background` does, and then what it gives on the
  /// main thread. It must hold no `Reply`, and is asked to stop when its answer is no longer awaited.
  void work_with_assembler(const Reply& reply, std::function<Answerer(const CheckContext&)> work,
                           const std::string& path = {}, Deadline deadline = {});
};

}  // namespace gfxasm::lsp
