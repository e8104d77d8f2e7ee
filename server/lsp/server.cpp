#include "lsp/server.h"

#include <nlohmann/json.hpp>

#include "lsp/asked_text.h"

namespace gfxasm::lsp {
namespace {

constexpr std::chrono::seconds check_deadline{15};
constexpr std::chrono::seconds earlier_text_deadline{2};

struct Question {
  std::string uri;
  AskedText text;
  IfOvertaken if_overtaken;
};

void answer_from_earlier_text(Server& server, const SourcePtr& file, const Reply& reply, Server::SnapshotTask task) {
  // The task may hold the reply, so the deadline's timer owns it, on the main thread.
  const auto held = std::make_shared<Server::SnapshotTask>(std::move(task));
  const auto check = [file, awaited = std::weak_ptr(held)](const CheckContext& context) -> Answerer {
    return [file, awaited, analysis = check_file(file, context).front()](const Reply&) {
      Snapshot snapshot(analysis);
      if (const auto run = awaited.lock()) (*run)(snapshot, file);
    };
  };
  server.work_with_assembler(reply, check, file->path(),
                             {earlier_text_deadline, [held](const Reply& late) { late.fail_as_overtaken(); }});
}

void await_check(Server& server, const Question& question, const Reply& reply, Server::SnapshotTask task) {
  const auto is_waiting = std::make_shared<bool>(true);
  server.workspace.when_checked(question.uri, [&server, question, reply, is_waiting, task = std::move(task)](
                                                  Snapshot* snapshot, const SourcePtr& file) {
    *is_waiting = false;
    reply.answer_by([&](const Reply&) {
      if (snapshot == nullptr) return reply(nullptr);
      if (question.text.is_same_as(file)) return task(*snapshot, file);
      const bool stands_alone = snapshot->analysis().file == file;
      if (question.if_overtaken == IfOvertaken::Fail || !stands_alone || !question.text.is_small())
        return reply.fail_as_overtaken();
      answer_from_earlier_text(server, question.text.file(), reply, task);
    });
  });
  if (!*is_waiting) return;
  server.loop.post_after(check_deadline, [reply, is_waiting] {
    if (*is_waiting) reply.fail(ErrorCode::RequestFailed, "the assembler has not finished with this document");
  });
}

void await_lane(Server& server, Reader reader, const Question& question, const Reply& reply,
                const std::function<Server::SnapshotWork()>& prepare) {
  await_check(server, question, reply, [=, &server](Snapshot& snapshot, const SourcePtr& file) {
    const std::shared_ptr<Snapshot> copy = server.workspace.copy_for(reader, snapshot);
    if (!copy) return prepare()(snapshot, file)(reply);
    const Answerer start_over = [=, &server](const Reply& same) {
      await_lane(server, reader, question, same, prepare);
    };
    // A queue must not keep the programs of checks that have been replaced.
    const auto job = [start_over, work = prepare(), current = std::weak_ptr(copy),
                      text = std::weak_ptr(file)](const std::stop_token&) {
      const std::shared_ptr<Snapshot> own = current.lock();
      const SourcePtr own_file = text.lock();
      return own && own_file ? work(*own, own_file) : start_over;
    };
    (reader == Reader::Hover ? server.hover_lane : server.survey_lane).run(reply, job);
  });
}

}  // namespace

std::string uri_in(const Json& params) {
  return params.at("textDocument").at("uri");
}

const Document* Server::document_in(const Json& params) const {
  const Document* const document = workspace.find(uri_in(params));
  return document == nullptr || document->is_too_large() ? nullptr : document;
}

void Server::when_checked(const Json& params, const Reply& reply, SnapshotTask task, IfOvertaken if_overtaken) {
  const Document* const document = document_in(params);
  if (document == nullptr) return reply(nullptr);
  await_check(*this, {document->uri, AskedText(document->file), if_overtaken}, reply, std::move(task));
}

void Server::answer_at_cursor(const Json& params, const Reply& reply, CursorQuery query, IfOvertaken if_overtaken) {
  const auto task = [this, reply, position = params.at("position"), query = std::move(query)](Snapshot& snapshot,
                                                                                              const SourcePtr& file) {
    reply(query(snapshot, {file, protocol.offset_of(*file, position)}));
  };
  when_checked(params, reply, task, if_overtaken);
}

void Server::work_aside(Reader reader, const Json& params, const Reply& reply,
                        const std::function<SnapshotWork()>& prepare, IfOvertaken if_overtaken) {
  const Document* const document = document_in(params);
  if (document == nullptr) return reply(nullptr);
  await_lane(*this, reader, {document->uri, AskedText(document->file), if_overtaken}, reply, prepare);
}

void Server::answer_aside(Reader reader, const Json& params, const Reply& reply, CursorQuery query,
                          IfOvertaken if_overtaken) {
  const SnapshotWork work = [&columns = protocol, position = params.at("position"), query = std::move(query)](
                                Snapshot& snapshot, const SourcePtr& file) {
    return answering(query(snapshot, {file, columns.offset_of(*file, position)}));
  };
  work_aside(reader, params, reply, [work] { return SnapshotWork(work); }, if_overtaken);
}

void Server::answer_from_tree(const Json& params, const Reply& reply,
                              std::function<Json(const syntax::Document&)> query) {
  const Document* const document = document_in(params);
  if (document == nullptr) return reply(nullptr);
  syntax.run_on_tree(reply, document->file,
                     [query = std::move(query)](const syntax::Document& tree, const std::stop_token&) {
                       return answering(query(tree));
                     });
}

void Server::work_with_assembler(const Reply& reply, std::function<Answerer(const CheckContext&)> work,
                                 const std::string& path, Deadline deadline) {
  // Only the main thread may hold a reply, so the timer owns it, and the job has a weak pointer.
  const auto held = std::make_shared<Reply>(reply);
  loop.post_after(deadline.time, [held, answer = std::move(deadline.if_missed)] { held->answer_by(answer); });
  const auto job = [&events = loop, work = std::move(work),
                    awaited = std::weak_ptr(held)](const CheckContext& context) {
    events.post([awaited, answer = answerer_from([&] { return work(context); })] {
      if (const std::shared_ptr<Reply> waiting = awaited.lock()) waiting->answer_by(answer);
    });
  };
  workspace.check_in_background(reply.stop(), job, path);
}

}  // namespace gfxasm::lsp
