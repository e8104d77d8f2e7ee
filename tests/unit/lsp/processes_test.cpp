// What becomes of the server and its children when one of them, or the editor, is stopped or killed.
#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/descriptor.h"
#include "base/format.h"
#include "lsp/framing.h"
#include "support/lsp_client.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/process_tree.h"
#include "support/scratch.h"

namespace gfxasm::test::lsp_processes {
namespace {

const std::string uri = "untitled:one";
const std::string endless = "s_nop 0\n.byte 1\n.p2align 2\n";
const std::string lengthy = ".set i, 0\n.rept 5000\n  s_mov_b32   s0,i\n.set i, i + 1\n.endr\ns_endpgm\n";
constexpr int killed = 128 + SIGKILL;

struct Editor : LspClient {
  explicit Editor(Json settings = Json::object()) {
    // Orphans must come to this process, since a container may have no other that reaps them.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    settings["target"] = "gfx942";
    initialize({}, settings);
    open(uri, "s_endpgm\n");
    diagnostics(uri);
  }

  int worker() const {
    const std::vector<int> children = children_of(process());
    REQUIRE(children.size() == 1);
    return children[0];
  }
  /// Returns once the server has read all that was sent.
  void catch_up() { response(send_request("unknown", {})); }
};

TEST_CASE_FIXTURE(Editor, "a worker that is killed or stopped costs no check and no line is blamed") {
  for (const int signal : {SIGKILL, SIGSTOP}) {
    for (const bool is_idle : {true, false}) {
      CAPTURE(signal);
      CAPTURE(is_idle);
      const int victim = worker();
      if (is_idle) REQUIRE(kill(victim, signal) == 0);
      change(uri, lengthy);
      catch_up();
      if (!is_idle) REQUIRE(kill(victim, signal) == 0);
      CHECK(diagnostics(uri).empty());
      change(uri, "s_nonsense\n");
      CHECK(diagnostics(uri).size() == 1);
    }
  }
}

TEST_CASE_FIXTURE(Editor, "formatting outlives its own worker") {
  change(uri, lengthy);
  diagnostics(uri);
  const int checker = worker();
  const Json params{{"textDocument", {{"uri", uri}}}};
  const Json expected = request("textDocument/formatting", params);
  for (const int signal : {SIGKILL, SIGSTOP}) {
    // That worker lives only for the request, so it may take several to catch one.
    for (int round = 0, hits = 0; hits == 0; ++round) {
      REQUIRE(round < 20);
      const Json id = send_request("textDocument/formatting", params);
      for (int look = 0; look < 10 && hits == 0; ++look) {
        catch_up();
        for (const int child : children_of(process())) hits += child != checker && kill(child, signal) == 0 ? 1 : 0;
      }
      CHECK(response(id).at("result") == expected);
    }
  }
}

TEST_CASE_FIXTURE(Editor, "a spinning worker ends with the server") {
  const int orphan = worker();
  change(uri, endless);
  catch_up();
  SUBCASE("at the end of input") {
    close_input();
    wait_for_exit();
  }
  SUBCASE("when the server is killed") {
    kill(process(), SIGKILL);
    wait_for_exit();
    wait_for(orphan);
  }
  CHECK(kill(orphan, 0) != 0);
}

TEST_CASE("the user's assembler and its children end when the server is killed") {
  const Scratch folder;
  const std::string started = folder.path("started");
  REQUIRE(mkfifo(started.c_str(), 0600) == 0);
  const std::string script = folder.write("as", formatted("#!/bin/sh\nsleep 20 &\necho $! > '{}'\nwait\n", started));
  REQUIRE(chmod(script.c_str(), 0700) == 0);
  Editor editor(Json{{"assembler", script}});
  editor.save(uri);
  int grandchild = 0;
  std::ifstream(started) >> grandchild;
  REQUIRE(grandchild > 0);
  // The worker, the script and the script's guard.
  std::vector<int> children;
  for (int look = 0; look < 200 && children.size() < 3; ++look) children = children_of(editor.process());
  kill(editor.process(), SIGKILL);
  editor.wait_for_exit();
  for (const int child : children) wait_for(child);
  CHECK(wait_for(grandchild) == killed);
}

TEST_CASE("the server ends with the editor although its input stays open") {
  const int editor = start({"sleep", "200"}, {}, STDIN_FILENO, STDERR_FILENO, STDERR_FILENO);
  LspClient client;
  client.request("initialize", {{"processId", editor}, {"capabilities", Json::object()}});
  client.open(uri, endless);
  kill(editor, SIGKILL);
  CHECK(client.wait_for_exit() == 1);
  CHECK(wait_for(editor) == killed);

  LspClient in_container;
  in_container.request("initialize", {{"processId", editor}});
  CHECK(in_container.request("shutdown", {}).is_null());
}

TEST_CASE("the server ends when its output is closed or left unread") {
  for (const bool is_closed : {true, false}) {
    std::array<int, 2> input{};
    std::array<int, 2> output{};
    REQUIRE(pipe2(input.data(), O_CLOEXEC) == 0);
    REQUIRE(pipe2(output.data(), O_CLOEXEC) == 0);
    Descriptor to_server(input[1]);
    Descriptor from_server(output[0]);
    const int server = start({built_program("gfxasm"), "lsp"}, {}, Descriptor(input[0]).get(),
                             Descriptor(output[1]).get(), STDERR_FILENO);
    if (is_closed) {
      from_server = Descriptor();
    } else {
      // The answer repeats the id, and is more than a pipe holds.
      const Json request{{"id", std::string(1 << 18, 'x')}, {"method", "shutdown"}};
      REQUIRE(write_all(to_server.get(), lsp::framed(request.dump())));
      to_server = Descriptor();
    }
    CHECK(wait_for(server) == 1);
  }
}

}  // namespace
}  // namespace gfxasm::test::lsp_processes
