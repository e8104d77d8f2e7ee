#include "lsp/lane.h"

#include <utility>

namespace gfxasm::lsp {

void Lane::run(const Reply& reply, Work work) {
  queue_.push_back({reply, std::move(work)});
  wake();
}

Lane::Job Lane::take_next_job() {
  while (!queue_.empty()) {
    Job job = std::move(queue_.front());
    queue_.pop_front();
    if (job.reply && job.reply->is_awaited()) return job;
  }
  return {std::nullopt, next_chore_ ? next_chore_() : Work()};
}

void Lane::wake() {
  if (thread_.joinable()) return;
  Job job = take_next_job();
  if (!job.work) return;
  thread_ = std::jthread([this, work = std::move(job.work), stop = job.reply ? job.reply->stop() : std::stop_token()] {
    loop_.post([this, answer = answerer_from([&] { return work(stop); })] { finish_job(answer); });
  });
  served_ = std::move(job.reply);
}

void Lane::finish_job(const Answerer& answer) {
  thread_.join();
  if (const std::optional<Reply> reply = std::exchange(served_, std::nullopt)) reply->answer_by(answer);
  wake();
}

}  // namespace gfxasm::lsp
