// The files through which a fragment can be checked, and the user's choice among them.
#include <nlohmann/json.hpp>

#include "lsp/features.h"
#include "lsp/uri.h"
#include "project/includers.h"

namespace gfxasm::lsp {
namespace {

constexpr size_t most_includers_offered = 100;

Json uri_of_includer(const Server& server, const std::string& path) {
  return server.protocol.uri(SourceFile(path, ""));
}

/// `nearby` are those on disk. Open documents count too, wherever they are and whether saved or not.
Json includers_of(const Server& server, const Document& document, const Analysis& analysis,
                  const std::vector<std::string>& nearby) {
  Json uris = Json::array();
  const auto add = [&](const Json& uri) {
    if (std::find(uris.begin(), uris.end(), uri) == uris.end()) uris.push_back(uri);
  };
  const bool is_alone = identity_of(analysis.file->path()) == document.identity;
  const Json current = is_alone ? Json() : uri_of_includer(server, analysis.file->path());
  if (!is_alone) add(current);
  for (const auto& [path, other] : server.workspace.documents()) {
    if (other.includes(document)) add(other.uri);
  }
  for (const std::string& path : nearby) add(uri_of_includer(server, path));
  const auto& chosen = document.chosen.includer;
  return {{"current", current},
          {"chosen", !chosen                 ? Json()
                     : chosen->value.empty() ? Json("none")
                                             : uri_of_includer(server, chosen->value)},
          {"includers", std::move(uris)}};
}

void answer_with_includers(Server& server, const std::string& uri, const Reply& reply) {
  if (server.workspace.find(uri) == nullptr) return reply(nullptr);
  const auto finish = [&server, uri](const std::vector<std::string>& nearby, const Reply& waiting) {
    server.workspace.when_checked(uri, [&server, uri, waiting, nearby](Snapshot* snapshot, const SourcePtr&) {
      if (snapshot == nullptr) return waiting(nullptr);
      waiting.guard([&] { waiting(includers_of(server, *server.workspace.find(uri), snapshot->analysis(), nearby)); });
    });
  };
  server.work_with_assembler(reply, [finish, path = path_of_uri(uri)](const CheckContext& context) {
    return Answerer(std::bind_front(finish, find_includers(path, most_includers_offered, context.stop)));
  });
}

void set_includer(Server& server, const Json& argument, const Reply& reply) {
  const std::string uri = uri_in(argument);
  const std::string includer = argument.at("includer").is_null() ? "auto" : argument["includer"].get<std::string>();
  const Document* const document = server.workspace.find(uri);
  if (document == nullptr) return reply(nullptr);
  Settings chosen = document->chosen;
  chosen.includer.reset();
  if (includer != "auto") {
    if (includer != "none" && !server.workspace.unsaved_files().read(path_of_uri(includer)))
      return reply.fail(ErrorCode::InvalidParams, "'includer' is the URI of a file that can be read, \"none\" or null");
    chosen.includer = {includer == "none" ? "" : path_of_uri(includer),
                       SettingSource::Option,
                       {},
                       "it was chosen for this file in the editor"};
  }
  server.workspace.choose(uri, std::move(chosen));
  answer_with_includers(server, uri, reply);
}

}  // namespace

void add_includer_commands(Server& server) {
  server.add_command("gfxasm.includers", [&](const Json& argument, const Reply& reply) {
    answer_with_includers(server, uri_in(argument), reply);
  });
  server.add_command("gfxasm.setIncluder", std::bind_front(set_includer, std::ref(server)));
}

}  // namespace gfxasm::lsp
