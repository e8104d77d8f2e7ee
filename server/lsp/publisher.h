#pragma once

#include <map>
#include <string>

#include "lsp/server.h"

namespace gfxasm::lsp {

/// `targets` names those that it holds for, if its file has several.
Json json_of(const Diagnostic& diagnostic, const Protocol& protocol, const std::string& targets = {});

/// Pushes diagnostics. Each push replaces a file's last, so it merges what every open document found in that file.
class Publisher {
 public:
  void publish(Server& server);
  /// Sends the last list again with `errors` in place of what stood on that line, if either has an error.
  void replace_line(Server& server, const std::string& uri, std::uint32_t line, const Json& errors);

 private:
  struct Sent {
    /// The list as JSON text.
    std::string diagnostics;
    /// `Document::checked_at` of the check behind it; 0 for a file that is not open.
    std::uint64_t checked_at = 0;

    bool operator==(const Sent&) const = default;
  };

  /// Sends nothing if the editor has just this already.
  void send(Server& server, const std::string& uri, const Json& diagnostics, std::uint64_t checked_at);

  std::map<std::string, Sent> sent_by_uri_;
};

}  // namespace gfxasm::lsp
