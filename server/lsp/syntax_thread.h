#pragma once

#include <deque>
#include <optional>
#include <thread>

#include "ide/trees.h"
#include "lsp/connection.h"

namespace gfxasm::lsp {

class Workspace;

/// Keeps a tree of each open document, and works on trees beside the main thread and beside the checks, so that neither
/// waits for a parse. The queue stays on the main thread, which hands over one job at a time and so can drop those that
/// were cancelled. All but `trees` is for the main thread.
class SyntaxThread {
 public:
  using Task = EventLoop::Task;
  /// Runs in the background, and gives what is to follow on the main thread. It is asked to stop when the server ends.
  using Work = std::function<Task(std::stop_token)>;

  SyntaxThread(EventLoop& loop, const Workspace& workspace) : loop_(loop), workspace_(workspace) {}

  Trees& trees() { return *trees_; }
  /// Has the trees brought up to date when no request is waiting, and lets the snapshots use them.
  void follow_workspace();

  /// Queues `work` for a request. It is dropped if `reply` is no longer awaited, and fails the request if it throws.
  void run(const Reply& reply, Work work);
  /// The rest of a `Work` that answers with `result`, which it turns into text at once to spare the main thread.
  static Task answering(const Reply& reply, const Json& result);
  /// Answers with `query`, run in the background on the tree of `file`.
  void answer(const Reply& reply, const SourcePtr& file, std::function<Json(const syntax::Document&)> query);
  /// The same for `params.textDocument` as it is now. The answer is null if that is not open.
  void answer(const Json& params, const Reply& reply, std::function<Json(const syntax::Document&)> query);

 private:
  struct Job {
    std::optional<Reply> reply;
    Work work;
    Task rest;
  };

  std::optional<Job> take_next_job();
  void start_next_job();
  void finish_job();

  EventLoop& loop_;
  const Workspace& workspace_;
  std::shared_ptr<Trees> trees_ = std::make_shared<Trees>();
  /// By path, the version of each open document whose tree was last asked for.
  std::map<std::string, SourcePtr> parsed_;
  std::deque<Job> queue_;
  /// The background thread's alone while it runs.
  std::optional<Job> running_;
  /// Last, so that it ends before what it uses.
  std::jthread thread_;
};

}  // namespace gfxasm::lsp
