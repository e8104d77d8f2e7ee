#include "lsp/serve.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "lsp/line_checks.h"
#include "lsp/publisher.h"
#include "lsp/save_checks.h"
#include "lsp/server.h"
#include "lsp/syntax_thread.h"
#include "lsp/typing.h"
#include "lsp/uri.h"

namespace gfxasm::lsp {
namespace {

std::vector<std::string> folders_of(const Json& params) {
  std::vector<std::string> folders;
  const auto add = [&](const Json& holder, const char* key) {
    if (holder.contains(key) && holder[key].is_string()) folders.push_back(path_of_uri(holder[key].get<std::string>()));
  };
  for (const Json& folder : params.value("workspaceFolders", Json())) add(folder, "uri");
  if (folders.empty()) add(params, "rootUri");
  return folders;
}

void initialize(Server& server, const Json& params, const Reply& reply) {
  server.protocol.read_capabilities(params.value("capabilities", Json::object()));
  server.folders = folders_of(params);
  server.root = server.folders.empty() ? "" : server.folders.front();
  // A buffer that has no file yet takes its settings and its includes from the working folder.
  std::error_code ignored;
  std::filesystem::current_path(server.root, ignored);
  Json capabilities{{"positionEncoding", server.protocol.column_unit() == ColumnUnit::Byte ? "utf-8" : "utf-16"}};
  add_text_sync(server, capabilities);
  add_configuration(server, params.value("initializationOptions", Json()));
  add_code_actions(server, capabilities);
  add_hover(server, capabilities);
  add_definition(server, capabilities);
  add_references(server, capabilities);
  add_rename(server, capabilities);
  add_inlay_hints(server, capabilities);
  add_completion(server, capabilities);
  add_signature_help(server, capabilities);
  add_outline(server, capabilities);
  add_folding_and_selection(server, capabilities);
  add_include_links(server, capabilities);
  add_workspace_symbols(server, capabilities);
  add_semantic_tokens(server, capabilities);
  add_formatting(server, capabilities);
  add_expansion(server);
  add_status(server);
  add_includer_commands(server);
  add_target_saving(server);
  add_line_commands(server);
  add_pressure(server, capabilities);
  add_command_dispatch(server, capabilities);
  reply({{"capabilities", std::move(capabilities)}, {"serverInfo", {{"name", "gfxasm"}, {"version", GFXASM_VERSION}}}});
}

class Session {
 public:
  int run() {
    connection_.on_request("initialize",
                           [this](const Json& params, const Reply& reply) { initialize(server_, params, reply); });
    connection_.on_request("shutdown", [](const Json&, const Reply& reply) { reply(nullptr); });
    loop_.run([this](std::string_view bytes) { connection_.receive(bytes); }, [this] { connection_.close(); });
    return connection_.exit_status();
  }

 private:
  void show_results() {
    line_checks_.forget_finished(workspace_);
    publisher_.publish(server_);
    refresh_inlay_hints(server_);
    syntax_.follow_workspace();
    for (const auto& observer : server_.check_observers) observer();
  }

  EventLoop loop_;
  Connection connection_{loop_};
  Publisher publisher_;
  LineChecks line_checks_{publisher_};
  Workspace workspace_{loop_, [this] { show_results(); }};
  Protocol protocol_{workspace_};
  SyntaxThread syntax_{loop_, workspace_};
  SaveChecks save_checks_{loop_, workspace_, [this] { publisher_.publish(server_); }};
  Server server_{loop_, connection_, workspace_, protocol_, syntax_, save_checks_, line_checks_};
};

}  // namespace

int serve() {
  return Session().run();
}

}  // namespace gfxasm::lsp
