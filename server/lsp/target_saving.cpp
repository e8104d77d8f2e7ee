#include "ide/target_saving.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "lsp/features.h"

namespace gfxasm::lsp {
namespace {

/// An open document hides the disk from the server, and may have unsaved changes.
Result<Done> write_settings(const Server& server, const Rewrite& rewrite) {
  const SourceFile& settings = *rewrite.before;
  if (server.workspace.find_by_identity(identity_of(settings.path())) != nullptr)
    return Error{formatted("nothing was saved, since {} is open with this server; close it first", settings.path())};
  return rewrite_files({rewrite});
}

void save_choice(Server& server, const Document& document, SaveScope scope, const Reply& reply) {
  const std::string& path = document.file->path();
  if (!path.starts_with('/')) return reply.fail(ErrorCode::RequestFailed, "first save this document as a file");
  std::vector<Analysis> analyses;
  analyses.reserve(document.snapshots.size());
  for (const auto& snapshot : document.snapshots) analyses.push_back(snapshot->analysis());
  const std::optional<TargetChoice> choice = choice_in(analyses);
  if (!choice) return reply.fail(ErrorCode::RequestFailed, "this file has no target to save; first choose one");
  const SaveRequest request{document.file, *choice, scope, identity_of(server.folders.around(path).back())};
  server.work_with_assembler(reply, [&server, request, uri = document.uri](const CheckContext& context) {
    return [&server, request, uri, saved = settings_with_choice(request, context)](const Reply& awaiting) {
      const Result<Done> written = saved ? write_settings(server, *saved) : saved.error();
      if (!written) return awaiting.fail(ErrorCode::RequestFailed, written.error().message);
      server.workspace.choose(uri, {});
      server.workspace.look_at_disk();
      const std::string& name = request.file->path();
      awaiting(
          {{"uri", server.protocol.uri(*saved->after)},
           {"message", formatted("Saved {} for {} in {}", text_of(request.choice),
                                 request.scope == SaveScope::File ? name.substr(name.rfind('/') + 1) : "the project",
                                 saved->after->path())}});
    };
  });
}

}  // namespace

void add_target_saving(Server& server) {
  server.add_command("gfxasm.saveTarget", [&](const Json& argument, const Reply& reply) {
    const std::string scope = argument.value("scope", "file");
    if (scope != "file" && scope != "project")
      return reply.fail(ErrorCode::InvalidParams, formatted("the scope is file or project, not '{}'", scope));
    const std::string uri = uri_in(argument);
    server.when_checked(argument, reply, [=, &server](Snapshot&, const SourcePtr&) {
      save_choice(server, server.workspace.owner_of(*server.workspace.find(uri)),
                  scope == "file" ? SaveScope::File : SaveScope::Project, reply);
    });
  });
}

}  // namespace gfxasm::lsp
