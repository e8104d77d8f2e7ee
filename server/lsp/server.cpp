#include "lsp/server.h"

#include <nlohmann/json.hpp>

namespace gfxasm::lsp {
namespace {

constexpr std::chrono::seconds request_deadline{15};
constexpr std::chrono::seconds earlier_text_deadline{2};
constexpr size_t earlier_text_limit_bytes = 128 << 10;

void fail_as_overtaken(const Reply& reply) {
  reply.fail(ErrorCode::ContentModified, "the document has changed");
}

void answer_from_earlier_text(Server& server, const SourcePtr& file, const Reply& reply,
                              const Server::SnapshotTask& task) {
  const auto stop = std::make_shared<std::stop_source>();
  // Only the main thread may hold a reply, so the timer owns this, and the job has a weak pointer.
  const auto answer = std::make_shared<std::function<void(const Analysis&)>>([=](const Analysis& analysis) {
    Snapshot snapshot(analysis);
    reply.guard([&] { task(snapshot, file); });
  });
  server.loop.post_after(earlier_text_deadline, [stop, reply, answer] {
    stop->request_stop();
    fail_as_overtaken(reply);
  });
  server.workspace.check_in_background(
      stop->get_token(),
      [&loop = server.loop, file, awaited = std::weak_ptr(answer)](const CheckContext& context) {
        if (context.stop.stop_requested()) return;
        loop.post([awaited, analysis = check_file(file, context).front()] {
          if (const auto answer = awaited.lock()) (*answer)(analysis);
        });
      },
      file->path());
}

Server::Answerer guarded_work(const std::function<Server::Answerer(const CheckContext&)>& work,
                              const CheckContext& context) {
  try {
    return work(context);
  } catch (const std::exception& bug) {
    return [message = std::string(bug.what())](const Reply& reply) { reply.fail(ErrorCode::InternalError, message); };
  }
}

}  // namespace

void Server::answer_when_checked(const Json& params, const Reply& reply, SnapshotQuery query,
                                 IfOvertaken if_overtaken) {
  when_checked(
      params, reply,
      [reply, query = std::move(query)](Snapshot& snapshot, const SourcePtr& file) { reply(query(snapshot, file)); },
      if_overtaken);
}

void Server::when_checked(const Json& params, const Reply& reply, SnapshotTask task, IfOvertaken if_overtaken) {
  const std::string uri = params.at("textDocument").at("uri");
  const Document* const document = workspace.find(uri);
  if (document == nullptr) return reply(nullptr);
  workspace.when_checked(uri, [this, reply, if_overtaken, task = std::move(task), asked_about = document->file](
                                  Snapshot* snapshot, const SourcePtr& file) {
    if (!reply.is_awaited()) return;
    if (snapshot == nullptr) return reply(nullptr);
    if (file == asked_about || file->text() == asked_about->text()) return reply.guard([&] { task(*snapshot, file); });
    const bool stands_alone = snapshot->analysis().file == file;
    if (if_overtaken == IfOvertaken::Fail || !stands_alone || asked_about->text().size() > earlier_text_limit_bytes)
      return fail_as_overtaken(reply);
    answer_from_earlier_text(*this, asked_about, reply, task);
  });
  if (!reply.is_awaited()) return;
  loop.post_after(request_deadline, [reply] {
    reply.fail(ErrorCode::RequestFailed, "the assembler has not finished with this document");
  });
}

void Server::answer_at_cursor(const Json& params, const Reply& reply, CursorQuery query, IfOvertaken if_overtaken) {
  answer_when_checked(
      params, reply,
      [this, position = params.at("position"), query = std::move(query)](Snapshot& snapshot, const SourcePtr& file) {
        return query(snapshot, {file, protocol.offset_of(*file, position)});
      },
      if_overtaken);
}

void Server::work_in_background(const Reply& reply, std::function<Answerer(const CheckContext&)> work) {
  const auto stop = std::make_shared<std::stop_source>();
  // Only the main thread may hold a reply, so the timer owns it, and the job has a weak pointer.
  const auto held = std::make_shared<Reply>(reply);
  loop.post_after(request_deadline, [stop, held] {
    stop->request_stop();
    held->fail(ErrorCode::RequestFailed, "the assembler has not finished with this request");
  });
  workspace.check_in_background(
      stop->get_token(), [this, work = std::move(work), awaited = std::weak_ptr(held)](const CheckContext& context) {
        if (context.stop.stop_requested()) return;
        loop.post([awaited, answer = guarded_work(work, context)] {
          if (const auto held = awaited.lock(); held && held->is_awaited()) held->guard([&] { answer(*held); });
        });
      });
}

}  // namespace gfxasm::lsp
