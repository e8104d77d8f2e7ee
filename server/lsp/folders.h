#pragma once

#include <string>
#include <vector>

#include "lsp/json_text.h"

namespace gfxasm::lsp {

/// The editor's workspace folders, as paths.
class Folders {
 public:
  /// From the parameters of `initialize`.
  void start_with(const Json& params);
  /// From the event of `workspace/didChangeWorkspaceFolders`.
  void change(const Json& event);

  /// The first one at the start; empty if there was none.
  const std::string& root() const { return root_; }
  const std::vector<std::string>& all() const { return all_; }
  /// Those that hold the file, outermost first; or else its own folder alone.
  std::vector<std::string> around(const std::string& path) const;

  /// Makes the root the working folder, from which a buffer without a file takes its settings and its includes. It
  /// leaves a working folder that has been deleted, where no relative path can be resolved.
  void enter_root() const;

 private:
  std::string root_;
  std::vector<std::string> all_;
};

}  // namespace gfxasm::lsp
