#pragma once

#include <map>
#include <string>

#include "lsp/server.h"

namespace gfxasm::lsp {

/// Tells the client to ask again for hints, lenses or tokens. It does so by itself after its own edits, but cannot know
/// that a setting or an included file has changed.
class Refresher {
 public:
  /// `feature` is as in the method `workspace/<feature>/refresh`. The result follows the checks from now on.
  static std::shared_ptr<Refresher> add_to(Server& server, const std::string& feature);

  /// Notes that `params.textDocument` is being answered from its last check.
  void note_answer(const Workspace& workspace, const Json& params);

 private:
  struct Basis {
    std::int64_t version = 0;
    std::uint64_t checked_at = 0;
  };

  /// Drops the documents that have been checked again without an edit. True if there were any.
  bool forget_outdated(const Workspace& workspace);

  std::map<std::string, Basis> basis_by_uri_;
};

}  // namespace gfxasm::lsp
