#pragma once

#include <functional>
#include <map>
#include <span>
#include <thread>

#include "lsp/workspace.h"

namespace gfxasm::lsp {

/// Runs the user's own assembler on a document that was saved, on a thread of its own so that checks need not wait for
/// it. What it says holds for as long as the text and the settings stay the same. For the main thread.
class SaveChecks {
 public:
  /// `on_findings` is called when there is something new to publish.
  SaveChecks(EventLoop& loop, Workspace& workspace, std::function<void()> on_findings)
      : loop_(loop), workspace_(workspace), on_findings_(std::move(on_findings)) {}

  /// Does nothing unless the editor's settings name an assembler.
  void start(const std::string& uri);

  std::span<const Diagnostic> findings_for(const Analysis& analysis) const;

 private:
  struct Opinion {
    Analysis analysis;
    std::vector<Diagnostic> findings;
  };

  struct Run {
    std::string program;
    std::vector<Opinion> opinions;
    std::jthread thread;
  };

  void run_on(const Document& owner, const std::string& program);

  EventLoop& loop_;
  Workspace& workspace_;
  std::function<void()> on_findings_;
  /// By the path of the document that was checked.
  std::map<std::string, std::shared_ptr<Run>> runs_;
};

}  // namespace gfxasm::lsp
