#include "ide/navigation/rename.h"

#include <nlohmann/json.hpp>

#include "ide/navigation/rename_project.h"
#include "lsp/features.h"
#include "lsp/workspace_edit.h"

namespace gfxasm::lsp {
namespace {

using Places = Result<std::vector<FileRange>>;

constexpr std::chrono::seconds rename_deadline{60};

void answer_with(const Server& server, const Reply& reply, const Places& places, const std::string& new_name) {
  if (!places) return reply.fail(ErrorCode::RequestFailed, places.error().message);
  std::vector<Edit> edits;
  for (const FileRange& place : *places) {
    if ((edits.empty() || edits.back().place.file != place.file) && server.workspace.has_other_text_than(*place.file))
      return reply.fail_as_overtaken();
    edits.push_back({place, new_name});
  }
  reply(workspace_edit(server, edits));
}

void start_rename(Server& server, const Reply& reply, const Analysis& analysis, const Cursor& cursor,
                  const std::string& new_name) {
  const std::string& path = analysis.file->path();
  navigation::Project project{server.folders.around(path).front()};
  for (const auto& [open_path, document] : server.workspace.documents()) project.open_paths.push_back(open_path);
  const auto work = [=, &server, own = with_own_flow(analysis)](const CheckContext& context) -> Answerer {
    return [&server, new_name, places = navigation::rename_in_project(own, cursor, new_name, project, context)](
               const Reply& waiting) { answer_with(server, waiting, places, new_name); };
  };
  server.work_with_assembler(
      reply, work, path,
      {rename_deadline,
       failing(ErrorCode::RequestFailed, "checking the files that this rename would change takes too long")});
}

void rename(Server& server, const Json& params, const Reply& reply) {
  const auto task = [&server, reply, position = params.at("position"),
                     new_name = params.at("newName").get<std::string>()](Snapshot& snapshot, const SourcePtr& file) {
    start_rename(server, reply, snapshot.analysis(), {file, server.protocol.offset_of(*file, position)}, new_name);
  };
  server.when_checked(params, reply, task);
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
