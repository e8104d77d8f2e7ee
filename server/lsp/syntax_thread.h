#pragma once

#include <map>

#include "ide/trees.h"
#include "lsp/lane.h"

namespace gfxasm::lsp {

class Workspace;

/// The lane for work on trees. While no request waits, it brings the tree of each open document up to date. For the
/// main thread.
class SyntaxThread {
 public:
  SyntaxThread(EventLoop& loop, const Workspace& workspace)
      : workspace_(workspace), lane_(loop, [this] { return next_parse(); }) {}

  /// To be called when a check has ended or a document was closed.
  void follow_workspace();

  void run(const Reply& reply, Lane::Work work) { lane_.run(reply, std::move(work)); }

  using TreeWork = std::function<Answerer(const syntax::Document&, const std::stop_token&)>;
  /// Runs `work` on the tree of `file`. The request fails if a large file is edited before its turn comes.
  void run_on_tree(const Reply& reply, const SourcePtr& file, TreeWork work);

 private:
  Lane::Work next_parse();

  const Workspace& workspace_;
  /// By path, the version of each open document whose tree was last asked for.
  std::map<std::string, SourcePtr> parsed_;
  Lane lane_;
};

}  // namespace gfxasm::lsp
