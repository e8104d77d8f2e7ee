#include "lsp/server.h"

#include <nlohmann/json.hpp>

namespace gfxasm::lsp {
namespace {

constexpr std::chrono::seconds request_deadline{15};

}  // namespace

void Server::answer_when_checked(const Json& params, const Reply& reply, SnapshotQuery query) {
  const std::string uri = params.at("textDocument").at("uri");
  const Document* const document = workspace.find(uri);
  if (document == nullptr) return reply(nullptr);
  workspace.when_checked(
      uri, [reply, query = std::move(query), asked_about = document->file](Snapshot* snapshot, const SourcePtr& file) {
        if (!reply.is_awaited()) return;
        if (snapshot == nullptr) return reply(nullptr);
        // The text that the request was about was never checked, and its positions mean nothing in the new one.
        if (file != asked_about && file->text() != asked_about->text())
          return reply.fail(ErrorCode::ContentModified, "the document has changed");
        reply.guard([&] { reply(query(*snapshot, file)); });
      });
  if (!reply.is_awaited()) return;
  loop.post_after(request_deadline, [reply] {
    reply.fail(ErrorCode::RequestFailed, "the assembler has not finished with this document");
  });
}

void Server::answer_at_cursor(const Json& params, const Reply& reply, CursorQuery query) {
  answer_when_checked(
      params, reply,
      [this, position = params.at("position"), query = std::move(query)](Snapshot& snapshot, const SourcePtr& file) {
        return query(snapshot, {file, protocol.offset_of(*file, position)});
      });
}

}  // namespace gfxasm::lsp
