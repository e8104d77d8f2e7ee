#include "ide/navigation/rename.h"

#include <nlohmann/json.hpp>

#include "ide/navigation/rename_project.h"
#include "lsp/workspace_edit.h"

namespace gfxasm::lsp {
namespace {

using Places = Result<std::vector<FileRange>>;

constexpr std::chrono::seconds rename_deadline{60};

bool is_outdated(const Server& server, const SourceFile& file) {
  const Document* const document = server.workspace.find_by_identity(identity_of(file.path()));
  return document != nullptr && document->file->text() != file.text();
}

void answer_with(const Server& server, const Reply& reply, const Places& places, const std::string& new_name) {
  if (!places) return reply.fail(ErrorCode::RequestFailed, places.error().message);
  std::vector<Edit> edits;
  for (const FileRange& place : *places) {
    if ((edits.empty() || edits.back().place.file != place.file) && is_outdated(server, *place.file))
      return reply.fail(ErrorCode::ContentModified, "a document has changed");
    edits.push_back({place, new_name});
  }
  reply(workspace_edit(server, edits));
}

Places guarded_rename(const Analysis& analysis, const Cursor& cursor, const std::string& new_name,
                      const navigation::Project& project, const CheckContext& context) {
  try {
    return navigation::rename_in_project(analysis, cursor, new_name, project, context);
  } catch (const std::exception& bug) {
    return Error{std::string("a bug in gfxasm stopped the rename: ") + bug.what()};
  }
}

void start_rename(Server& server, const Reply& reply, const Analysis& analysis, const Cursor& cursor,
                  const std::string& new_name) {
  const auto stop = std::make_shared<std::stop_source>();
  // Only the main thread may hold a reply, so the timer owns this, and the job has a weak pointer.
  const auto answer = std::make_shared<std::function<void(const Places&)>>(
      [=, &server](const Places& places) { reply.guard([&] { answer_with(server, reply, places, new_name); }); });
  server.loop.post_after(rename_deadline, [stop, reply, answer] {
    stop->request_stop();
    reply.fail(ErrorCode::RequestFailed, "checking the files that this rename would change takes too long");
  });
  const std::string& path = analysis.file->path();
  navigation::Project project{path.starts_with(server.root + "/") && !server.root.empty() ? server.root
                                                                                          : folder_of(path)};
  for (const auto& [open_path, document] : server.workspace.documents()) project.open_paths.push_back(open_path);
  server.workspace.check_in_background(
      stop->get_token(),
      [=, &loop = server.loop, awaited = std::weak_ptr(answer)](const CheckContext& context) {
        loop.post([awaited, places = guarded_rename(analysis, cursor, new_name, project, context)] {
          if (const auto respond = awaited.lock()) (*respond)(places);
        });
      },
      path);
}

void rename(Server& server, const Json& params, const Reply& reply) {
  const std::string uri = params.at("textDocument").at("uri");
  const Document* const document = server.workspace.find(uri);
  if (document == nullptr) return reply(nullptr);
  const Cursor asked{document->file, server.protocol.offset_of(*document->file, params.at("position"))};
  server.workspace.when_checked(uri, [&server, reply, asked, new_name = params.at("newName").get<std::string>()](
                                         Snapshot* snapshot, const SourcePtr& file) {
    if (snapshot == nullptr) return reply(nullptr);
    if (file->text() != asked.file->text()) return reply.fail(ErrorCode::ContentModified, "the document has changed");
    if (reply.is_awaited()) start_rename(server, reply, snapshot->analysis(), {file, asked.offset}, new_name);
  });
}

}  // namespace

void add_rename(Server& server, Json& capabilities) {
  // A client that cannot prepare may not be sent the options.
  capabilities["renameProvider"] =
      server.protocol.client_has("/textDocument/rename/prepareSupport") ? Json{{"prepareProvider", true}} : Json(true);
  server.connection.on_request("textDocument/prepareRename", [&](const Json& params, const Reply& reply) {
    server.answer_at_cursor(params, reply, [&server, reply](Snapshot& snapshot, const Cursor& cursor) -> Json {
      const Files files = server.workspace.unsaved_files();
      navigation::Scope scope(snapshot, files);
      if (!navigation::subject_at(scope, cursor)) return nullptr;
      const Result<navigation::Subject> subject = navigation::prepare_rename(scope, cursor);
      if (subject)
        return {{"range", server.protocol.range(*cursor.file, subject->place.range)},
                {"placeholder", std::string(subject->place.text())}};
      reply.fail(ErrorCode::RequestFailed, subject.error().message);
      return nullptr;
    });
  });
  server.connection.on_request("textDocument/rename", std::bind_front(rename, std::ref(server)));
}

}  // namespace gfxasm::lsp
