#include "lsp/syntax_thread.h"

#include <nlohmann/json.hpp>

#include "lsp/workspace.h"

namespace gfxasm::lsp {

void SyntaxThread::follow_workspace() {
  std::erase_if(parsed_, [&](const auto& entry) {
    const bool is_closed = !workspace_.documents().contains(entry.first);
    if (is_closed) trees_->forget(entry.first);
    return is_closed;
  });
  for (const auto& [path, document] : workspace_.documents()) {
    for (const std::shared_ptr<Snapshot>& snapshot : document.snapshots) snapshot->share_trees(trees_);
  }
  start_next_job();
}

void SyntaxThread::run(const Reply& reply, Work work) {
  queue_.push_back({reply, std::move(work)});
  start_next_job();
}

SyntaxThread::Task SyntaxThread::answering(const Reply& reply, const Json& result) {
  return [reply, text = result.dump(-1, ' ', false, Json::error_handler_t::replace)] { reply.send_text(text); };
}

void SyntaxThread::answer(const Reply& reply, const SourcePtr& file,
                          std::function<Json(const syntax::Document&)> query) {
  run(reply, [this, reply, file, query = std::move(query)](const std::stop_token&) -> Task {
    return answering(reply, query(*trees_->of(file)));
  });
}

void SyntaxThread::answer(const Json& params, const Reply& reply, std::function<Json(const syntax::Document&)> query) {
  const Document* const document = workspace_.find(params.at("textDocument").at("uri"));
  if (document == nullptr) return reply(nullptr);
  answer(reply, document->file, std::move(query));
}

std::optional<SyntaxThread::Job> SyntaxThread::take_next_job() {
  while (!queue_.empty()) {
    Job job = std::move(queue_.front());
    queue_.pop_front();
    if (job.reply && job.reply->is_awaited()) return job;
  }
  for (const auto& [path, document] : workspace_.documents()) {
    // While the user types, the processor is the assembler's, and the versions in between are never parsed.
    if (document.is_stale() || std::exchange(parsed_[path], document.file) == document.file) continue;
    return Job{.work = [this, file = document.file](const std::stop_token&) {
      trees_->of(file);
      return Task();
    }};
  }
  return std::nullopt;
}

void SyntaxThread::start_next_job() {
  if (running_) return;
  running_ = take_next_job();
  if (!running_) return;
  thread_ = std::jthread([this, &job = *running_](std::stop_token stop) {
    try {
      job.rest = job.work(std::move(stop));
    } catch (...) {
      job.rest = [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
    loop_.post([this] { finish_job(); });
  });
}

void SyntaxThread::finish_job() {
  thread_.join();
  const std::optional<Job> job = std::exchange(running_, std::nullopt);
  if (job && job->reply && job->reply->is_awaited()) job->reply->guard(job->rest);
  start_next_job();
}

}  // namespace gfxasm::lsp
