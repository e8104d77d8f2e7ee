#include "lsp/line_checks.h"

#include <nlohmann/json.hpp>

#include "ide/edited_line.h"
#include "lsp/publisher.h"

namespace gfxasm::lsp {
namespace {

constexpr size_t least_instructions_to_bridge = 5000;

/// The line's own check has it as line 0.
void move_to_line(Json& range, std::uint32_t line) {
  range["start"]["line"] = line;
  range["end"]["line"] = line;
}

}  // namespace

struct LineChecks::Bridge {
  /// `Document::changed_at` after the edit. Any later change ends the bridge, but for another edit.
  std::uint64_t changed_at = 0;
  std::uint32_t line = 0;
  std::stop_source stop;
  /// Null until the line has been checked.
  std::unique_ptr<Snapshot> snapshot;
  std::vector<std::function<void()>> waiters;
};

void LineChecks::edit(Server& server, const std::string& uri, std::int64_t version, std::string text) {
  const Document& document = *server.workspace.find(uri);
  const std::shared_ptr<Bridge> earlier = std::exchange(bridges_[uri], nullptr);
  const bool has_only_edits = !document.is_stale() || (earlier && earlier->changed_at == document.changed_at);
  server.workspace.update(uri, version, std::move(text));
  bridges_.erase(uri);
  if (earlier) {
    earlier->stop.request_stop();
    answer_waiters(*earlier);
  }
  if (!has_only_edits || document.snapshots.size() != 1 || &server.workspace.owner_of(document) != &document) return;
  Snapshot& whole = *document.snapshots[0];
  if (!whole.has_program() || whole.program().instructions.size() < least_instructions_to_bridge) return;
  std::optional<EditedLine> edited = find_edited_line(whole, *document.file);
  if (!edited) return;

  const auto bridge = bridges_[uri] = std::make_shared<Bridge>(Bridge{document.changed_at, edited->number});
  server.workspace.check_in_background(
      bridge->stop.get_token(),
      [this, &server, uri, edited = std::move(*edited), awaited = std::weak_ptr(bridge)](const CheckContext& context) {
        const CheckContext alone{edited.settings,   context.configs, context.files,
                                 context.assembler, context.purpose, context.stop};
        server.loop.post([this, &server, uri, awaited, analysis = check_file(edited.file, alone).front()] {
          if (const std::shared_ptr<Bridge> bridge = awaited.lock()) finish(server, uri, *bridge, analysis);
        });
      });
}

void LineChecks::finish(Server& server, const std::string& uri, Bridge& bridge, Analysis analysis) {
  const Document* const document = server.workspace.find(uri);
  if (document == nullptr || document->changed_at != bridge.changed_at || analysis.program == nullptr) {
    bridge.changed_at = 0;
  } else {
    Json errors = Json::array();
    for (Diagnostic& diagnostic : analysis.diagnostics) {
      if (!diagnostic.is_refusal) continue;
      diagnostic.notes.clear();
      Json& json = errors.emplace_back(json_of(diagnostic, server.protocol));
      move_to_line(json["range"], bridge.line);
    }
    publisher_.replace_line(server, document->uri, bridge.line, errors);
    bridge.snapshot = std::make_unique<Snapshot>(std::move(analysis));
  }
  answer_waiters(bridge);
}

void LineChecks::answer_waiters(Bridge& bridge) {
  for (const auto& waiter : std::exchange(bridge.waiters, {})) waiter();
}

bool LineChecks::answer(Server& server, const Json& params, const Reply& reply, const Server::CursorQuery& query) {
  const std::string uri = uri_in(params);
  const Document* const document = server.workspace.find(uri);
  const auto found = bridges_.find(uri);
  if (document == nullptr || found == bridges_.end() || found->second->changed_at != document->changed_at) return false;
  Bridge& bridge = *found->second;
  const Position position = Protocol::position_in(params.at("position"));
  if (position.line != bridge.line) {
    const std::shared_ptr<Snapshot>& whole = document->copies.at(Reader::Hover);
    const SourcePtr& file = whole->analysis().file;
    const Cursor cursor{file, file->offset_of(position, server.protocol.column_unit())};
    server.hover_lane.run(reply, [=](const std::stop_token&) { return answering(query(*whole, cursor)); });
    return true;
  }
  const auto answer_now = [&server, &bridge, params, reply, query, position, uri, asked_about = document->file] {
    if (!reply.is_awaited()) return;
    if (!bridge.snapshot) {
      const Document* const now = server.workspace.find(uri);
      if (now != nullptr && now->file == asked_about) return server.answer_aside(Reader::Hover, params, reply, query);
      return reply.fail_as_overtaken();
    }
    reply.guard([&] {
      const SourcePtr& file = bridge.snapshot->analysis().file;
      Json result =
          query(*bridge.snapshot, {file, file->offset_of({0, position.column}, server.protocol.column_unit())});
      if (!result.is_null()) move_to_line(result["range"], bridge.line);
      reply(result);
    });
  };
  if (bridge.snapshot) answer_now();
  if (!bridge.snapshot) bridge.waiters.emplace_back(answer_now);
  return true;
}

void LineChecks::forget_finished(const Workspace& workspace) {
  std::erase_if(bridges_, [&](const auto& entry) {
    const Document* const document = workspace.find(entry.first);
    if (document != nullptr && document->is_stale()) return false;
    answer_waiters(*entry.second);
    return true;
  });
}

}  // namespace gfxasm::lsp
