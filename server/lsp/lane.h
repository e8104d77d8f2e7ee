#pragma once

#include <deque>
#include <optional>
#include <thread>

#include "lsp/event_loop.h"
#include "lsp/reply.h"

namespace gfxasm::lsp {

/// Works on requests one at a time, beside the main thread and beside the checks. The queue stays on the main thread,
/// which so can drop the requests that were cancelled. For the main thread.
class Lane {
 public:
  /// Runs in the background, and must hold no `Reply`. It is asked to stop when its answer is no longer awaited.
  using Work = std::function<Answerer(const std::stop_token&)>;

  /// `next_chore` gives work to do while no request waits, or an empty function. Its answer is dropped.
  explicit Lane(EventLoop& loop, std::function<Work()> next_chore = {})
      : loop_(loop), next_chore_(std::move(next_chore)) {}

  /// The request fails if `work` throws.
  void run(const Reply& reply, Work work);
  /// Starts the next request or chore, unless one is running.
  void wake();

 private:
  struct Job {
    std::optional<Reply> reply;
    Work work;
  };

  Job take_next_job();
  void finish_job(const Answerer& answer);

  EventLoop& loop_;
  std::function<Work()> next_chore_;
  std::deque<Job> queue_;
  /// The request that `thread_` works for.
  std::optional<Reply> served_;
  std::jthread thread_;
};

}  // namespace gfxasm::lsp
