#pragma once

#include <map>
#include <memory>

#include "lsp/server.h"

namespace gfxasm::lsp {

class Publisher;

/// Bridges the time until a large document has been checked again: an edited instruction is checked alone, and its
/// errors and its hover come from that. A small document is checked whole in about the same time, and is left to that.
class LineChecks {
 public:
  explicit LineChecks(Publisher& publisher) : publisher_(publisher) {}

  /// To be called in place of `Workspace::update` for an edit.
  void edit(Server& server, const std::string& uri, std::int64_t version, std::string text);

  /// Answers a hover from the line's own check, or on another line from the last whole one. False if that cannot be.
  /// The query is as for `Server::answer_aside`. Its answer has a `range` that lies on the cursor's line, or is null.
  bool answer(Server& server, const Json& params, const Reply& reply, const Server::CursorQuery& query);

  /// Drops what whole checks have overtaken.
  void forget_finished(const Workspace& workspace);

 private:
  struct Bridge;

  static void answer_waiters(Bridge& bridge);
  void finish(Server& server, const std::string& uri, Bridge& bridge, Analysis analysis);

  Publisher& publisher_;
  /// By URI.
  std::map<std::string, std::shared_ptr<Bridge>> bridges_;
};

}  // namespace gfxasm::lsp
