#pragma once

#include "ide/inlay_hints.h"
#include "lsp/connection.h"
#include "lsp/protocol.h"
#include "lsp/workspace.h"

namespace gfxasm::lsp {

class SaveChecks;
class LineChecks;
class SyntaxThread;

/// What becomes of a request whose document is edited again before the text that it is about has been checked.
enum class IfOvertaken : std::uint8_t {
  /// For answers that would do harm in the new text, as edits would.
  Fail,
  /// From the earlier text, unless checking that too would hold up later edits.
  Answer,
};

/// The version and the check that a document's inlay hints or lenses were last made from.
struct Hinted {
  std::int64_t version = 0;
  std::uint64_t checked_at = 0;
};

/// What the handlers share. Each feature has a file with an `add_` function, which sets its handlers and adds its
/// capabilities to the answer to `initialize`.
struct Server {
  EventLoop& loop;
  Connection& connection;
  Workspace& workspace;
  Protocol& protocol;
  SyntaxThread& syntax;
  SaveChecks& save_checks;
  LineChecks& line_checks;
  /// The first workspace folder; empty if there is none.
  std::string root;
  /// All of them.
  std::vector<std::string> folders;
  InlayHintOptions hints;
  /// By URI.
  std::map<std::string, Hinted> hinted;
  /// Called when a check has ended, or a document was closed.
  std::vector<std::function<void()>> check_observers;
  /// What `workspace/executeCommand` runs, by name.
  std::map<std::string, Connection::RequestHandler> commands;

  using SnapshotQuery = std::function<Json(Snapshot&, const SourcePtr&)>;
  using SnapshotTask = std::function<void(Snapshot&, const SourcePtr&)>;
  using CursorQuery = std::function<Json(Snapshot&, const Cursor&)>;

  /// `handler` gets the command's one argument, an object. docs/protocol.md describes every command.
  void add_command(const std::string& name, Connection::RequestHandler handler) { commands[name] = std::move(handler); }

  /// Answers with `query` once the edits so far to `params.textDocument` have been checked. The answer is null for a
  /// document that is not open, and an error if the check takes too long.
  void answer_when_checked(const Json& params, const Reply& reply, SnapshotQuery query,
                           IfOvertaken if_overtaken = IfOvertaken::Fail);
  /// The same, for a task that answers by itself, now or later.
  void when_checked(const Json& params, const Reply& reply, SnapshotTask task,
                    IfOvertaken if_overtaken = IfOvertaken::Fail);
  /// As `answer_when_checked`, at `params.position`.
  void answer_at_cursor(const Json& params, const Reply& reply, CursorQuery query,
                        IfOvertaken if_overtaken = IfOvertaken::Fail);

  using Answerer = std::function<void(const Reply&)>;
  /// Runs `work` beside the assembler, and then what it returns on the main thread. The request fails if that takes too
  /// long.
  void work_in_background(const Reply& reply, std::function<Answerer(const CheckContext&)> work);
};

void add_text_sync(Server& server, Json& capabilities);
void add_configuration(Server& server, const Json& initialization_options);
void add_code_actions(Server& server, Json& capabilities);
void add_hover(Server& server, Json& capabilities);
void add_definition(Server& server, Json& capabilities);
void add_references(Server& server, Json& capabilities);
void add_rename(Server& server, Json& capabilities);
void add_inlay_hints(Server& server, Json& capabilities);
void add_outline(Server& server, Json& capabilities);
void add_folding_and_selection(Server& server, Json& capabilities);
void add_include_links(Server& server, Json& capabilities);
void add_workspace_symbols(Server& server, Json& capabilities);
void add_semantic_tokens(Server& server, Json& capabilities);
void add_formatting(Server& server, Json& capabilities);
void add_expansion(Server& server);
void add_status(Server& server);
void add_includer_commands(Server& server);
void add_target_saving(Server& server);
void add_line_commands(Server& server);
void add_pressure(Server& server, Json& capabilities);
/// Serves the commands that were added before it.
void add_command_dispatch(Server& server, Json& capabilities);

/// Takes the editor's `inlayHints` setting, and returns the keys in it that are no switches.
std::vector<std::string> set_inlay_hints(Server& server, const Json& switches);
/// Notes in `answered` the version and the check from which `params.textDocument` is being answered.
void note_answered(Server& server, const Json& params, std::map<std::string, Hinted>& answered);
/// Drops the documents that have been checked again since, without an edit. True if there were any.
bool forget_outdated(Server& server, std::map<std::string, Hinted>& answered);
/// Tells the client to ask for hints again if a check has ended for a document that it has not edited since it got
/// them. An included file or the settings have then changed.
void refresh_inlay_hints(Server& server);

}  // namespace gfxasm::lsp
