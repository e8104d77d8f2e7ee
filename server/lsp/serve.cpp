#include "lsp/serve.h"

#include <sys/wait.h>

#include <csignal>
#include <cstdlib>
#include <future>
#include <nlohmann/json.hpp>

#include "lsp/features.h"
#include "lsp/line_checks.h"
#include "lsp/publisher.h"
#include "lsp/save_checks.h"

namespace gfxasm::lsp {
namespace {

constexpr std::chrono::seconds round_interval{1};
/// A parse or an analysis of a very large file cannot be interrupted.
constexpr std::chrono::seconds winding_up_deadline{2};

/// A worker that something has stopped would meet its deadline, and a line would get the blame.
void resume_stopped_children() {
  for (siginfo_t child{}; waitid(P_ALL, 0, &child, WSTOPPED | WNOHANG) == 0 && child.si_pid > 0; child = {})
    kill(child.si_pid, SIGCONT);
}

/// The end of input does not tell, if the editor has handed its pipe on to another process.
void end_with_editor(Server& server, const Json& process) {
  if (process.is_number_unsigned() && process <= INT32_MAX)
    server.loop.post_when_process_ends(process.get<int>(), [&server] { server.connection.close(); });
}

void add_folders(Server& server, const Json& params, Json& capabilities) {
  server.folders.start_with(params);
  capabilities["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};
  server.connection.on_notification("workspace/didChangeWorkspaceFolders",
                                    [&server](const Json& change) { server.folders.change(change.at("event")); });
}

void initialize(Server& server, const Json& params, const Reply& reply) {
  server.protocol.read_capabilities(params.value("capabilities", Json::object()));
  end_with_editor(server, params.value("processId", Json()));
  Json capabilities{{"positionEncoding", server.protocol.column_unit() == ColumnUnit::Byte ? "utf-8" : "utf-16"}};
  add_folders(server, params, capabilities);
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
    make_rounds();
    loop_.run(
        {[this](std::string_view bytes) { connection_.receive(bytes); }, [this] { connection_.close(); },
         [this](const std::exception& bug) { connection_.log_error(std::string("a bug in gfxasm: ") + bug.what()); }});
    // However the loop has ended, this stops the work on every request.
    connection_.close();
    return connection_.exit_status();
  }

 private:
  void make_rounds() {
    loop_.post_after(round_interval, [this] { make_rounds(); });
    server_.folders.enter_root();
    // Not every editor watches files.
    workspace_.look_at_disk();
    resume_stopped_children();
  }

  void show_results() {
    line_checks_.forget_finished(workspace_);
    publisher_.publish(server_);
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
  Lane hover_lane_{loop_};
  Lane survey_lane_{loop_};
  SaveChecks save_checks_{loop_, workspace_, [this] { publisher_.publish(server_); }};
  Server server_{loop_,       connection_,  workspace_,   protocol_,   syntax_,
                 hover_lane_, survey_lane_, save_checks_, line_checks_};
};

}  // namespace

int serve() {
  auto session = std::make_unique<Session>();
  const int status = session->run();
  std::promise<void> wound_up;
  const std::jthread deadline([status, done = wound_up.get_future()] {
    if (done.wait_for(winding_up_deadline) == std::future_status::timeout) std::_Exit(status);
  });
  session.reset();
  wound_up.set_value();
  return status;
}

}  // namespace gfxasm::lsp
