#include <doctest/doctest.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/child_process.h"
#include "base/strings.h"
#include "support/lsp_client.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::cli_own_assembler {
namespace {

using Lines = std::vector<std::string>;

/// LLVM 14 lacks this directive.
const std::string too_new = ".amdhsa_code_object_version 5\n";

struct Linted {
  int status = 0;
  /// "path:line:column message" for the own assembler's, and "path:line:column rule" for ours.
  Lines findings;
};

Linted lint_with(const std::string& program, Lines arguments, const Scratch& scratch, const std::string& input = "") {
  arguments.insert(arguments.begin(), {built_program("gfxasm"), "lint", "--format", "json", "--assembler", program});
  const Outcome outcome = run(arguments, {.input = input, .folder = scratch.folder()});
  Linted linted{outcome.status};
  const Json report = Json::parse(outcome.output);
  for (const Json& each : report["files"][0]["diagnostics"]) {
    const std::string rule = each["rule"];
    linted.findings.push_back(each["path"].get<std::string>() + ":" + each["line"].dump() + ":" +
                              each["column"].dump() + " " +
                              (rule.starts_with("external") ? each["message"].get<std::string>() : rule));
  }
  return linted;
}

std::string write_script(const Scratch& scratch, const std::string& name, const std::string& body) {
  std::string path = scratch.write(name, "#!/bin/sh\n" + body);
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  return path;
}

TEST_CASE("an older assembler adds what only it refuses and leaves nothing behind") {
  for (const std::string program : {"clang-14", "llvm-mc-14"}) {
    const Scratch scratch;
    scratch.write("dé ps/inner.inc", "s_nop 0\r.if N == -4\r  " + too_new + ".endif\r");
    const std::string text = ".include \"inner.inc\"\n.macro m\n" + too_new + ".endm\n  m\ns_mov_b32 s0, v1\n";
    const Linted linted =
        lint_with(program, {"--target", "gfx90a:xnack-", "-I", "dé ps", "-D", "N=-4", "--stdin-filename", "@k.s", "-"},
                  scratch, text);
    CHECK(linted.findings == Lines{"@k.s:5:3 " + program + ": unknown directive, in '.amdhsa_code_object_version 5'",
                                   "@k.s:6:15 wrong-operand-kind",
                                   "dé ps/inner.inc:3:3 " + program + ": unknown directive"});
    CHECK(linted.status == 1);
    CHECK(std::distance(std::filesystem::recursive_directory_iterator(scratch.folder()), {}) == 2);
  }
}

TEST_CASE("the own assembler gets the wave size and the features") {
  const Scratch scratch;
  scratch.write("k.s", ".amdgcn_target \"amdgcn-amd-amdhsa--gfx1010:xnack+\"\nv_cmp_eq_u32_e32 vcc, 0, v0\n");
  for (const std::string program : {"clang-14", "llvm-mc-14"}) {
    const Linted linted = lint_with(program, {"--wave", "64", "k.s"}, scratch);
    CHECK(linted.findings == Lines{});
    CHECK(linted.status == 0);
  }
}

TEST_CASE("clang gets what a file of another kind needs") {
  const Scratch scratch;
  scratch.write("names.h", "#define SUM v1\n");
  scratch.write("k.S", "#include \"names.h\"\nv_mov_b32 SUM, 0\ns_mov_b32 s0, SUM\n");
  CHECK(lint_with("clang-14", {"--target", "gfx900", "k.S"}, scratch).findings ==
        Lines{"k.S:1:1 c-preprocessor", "k.S:3:15 clang-14: invalid operand for instruction"});
  scratch.write("old.s", ".hsa_code_object_version 2,1\ns_endpgm\n");
  CHECK(lint_with("clang-14", {"--target", "gfx900", "old.s"}, scratch).findings == Lines{"old.s:1:1 code-object-v2"});
}

TEST_CASE("an assembler that gives no verdict is never taken for a clean one") {
  const Scratch scratch;
  scratch.write("k.s", "s_endpgm\n");
  for (const auto& [program, reason] : std::vector<std::pair<std::string, std::string>>{
           {"clang-14", "does not know gfx1200"},
           {"llvm-mc-14", "does not know gfx1200"},
           {"./no such; program", "cannot be started"},
           {"true", "wrote no object"},
           {write_script(scratch, "sad-clang", "echo 'error: no licence'; exit 3"), "status 3: error: no licence"},
           {write_script(scratch, "mad-clang", "kill -KILL $$"), "crashed"}}) {
    INFO(program);
    const Linted linted = lint_with(program, {"--target", "gfx1200", "k.s"}, scratch);
    CHECK(linted.status == 2);
    REQUIRE(linted.findings.size() == 1);
    CHECK(contains(linted.findings[0], "could not check"));
    CHECK(contains(linted.findings[0], reason));
  }
}

TEST_CASE("no file of a workspace names the assembler or passes it a flag") {
  const Scratch scratch;
  const std::string spy = write_script(scratch, "spy-clang", "echo \"$@\" >> '" + scratch.path("log") + "'");
  scratch.write("a/gfxasm.toml", "target = 'gfx900'\nassembler = '" + spy + "'\n");
  scratch.write("a/k.s", "s_endpgm\n");
  scratch.write("b/k.s", "// gfxasm: target=gfx900 assembler=" + spy + "\n");
  CHECK(run({built_program("gfxasm"), "lint", "a", "b"}, {.folder = scratch.folder()}).status == 2);
  CHECK_FALSE(std::filesystem::exists(scratch.path("log")));

  scratch.write("c/gfxasm.toml", "flags = '-mcpu=gfx900 -target amdgcn/../odd -fplugin=odd.so -Wa,-defsym,N=4 @odd'\n");
  scratch.write("c/k.s", "s_endpgm\n");
  lint_with(spy, {"c/k.s"}, scratch);
  CHECK(contains(read_file(scratch.path("log")), "-defsym,N=4"));
  CHECK_FALSE(contains(read_file(scratch.path("log")), "odd"));
}

TEST_CASE("an overdue program is stopped with all that it started") {
  const Scratch scratch;
  // The lock is free again only when the last process that holds it has ended.
  const Result<ChildOutcome> outcome = run_child(
      {{"flock", "lock", "sh", "-c", "sleep 600 & sleep 600"}, scratch.folder(), std::chrono::milliseconds(300)});
  REQUIRE_FALSE(outcome);
  CHECK(contains(outcome.error().message, "did not finish"));
  CHECK(run({"flock", "--timeout", "60", scratch.path("lock"), "true"}).status == 0);
}

TEST_CASE("probe asks the own assembler") {
  for (const std::string program : {"clang-14", "llvm-mc-14"}) {
    const Outcome outcome = run({built_program("gfxasm"), "probe", "--assembler", program, "--format", "json",
                                 "--target", "gfx900,gfx90a,gfx942", "v_pk_mov_b32 v[0:1], v[2:3], v[4:5]"});
    const Json answers = Json::parse(outcome.output);
    CHECK(answers["accepted"] == R"([{"target": "gfx90a", "wave": 64, "bytes": "00 40 b3 d3 02 09 02 18"}])"_json);
    CHECK(answers["rejected"][0]["message"] == program + ": instruction not supported on this GPU");
    CHECK(answers["rejected"][1]["message"] == program + " does not know gfx942");
  }
  CHECK(run({built_program("gfxasm"), "probe", "--assembler", "no-such-clang", "s_nop 0"}).status == 2);
}

TEST_CASE("an editor runs the own assembler on saving only and on unsaved includes") {
  const Scratch scratch;
  const std::string text = ".include \"inner.inc\"\n.if NEW\n" + too_new + ".endif\n";
  const std::string uri = file_uri(scratch.write("k.s", text));
  LspClient client;
  client.initialize(Json::object(), {{"target", "gfx90a"}, {"assembler", "clang-14"}}, scratch.folder());
  client.open(file_uri(scratch.write("inner.inc", "NEW = 0\n")), "NEW = 1\n");
  client.open(uri, text);
  CHECK(client.diagnostics(uri).empty());
  client.save(uri);
  Json found;
  while (found.empty()) found = client.diagnostics(uri);
  CHECK(found[0]["message"] == "clang-14: unknown directive");
  CHECK(found[0]["range"]["start"]["line"] == 2);
  client.change(uri, "\n" + text);
  CHECK(client.diagnostics(uri).empty());
}

}  // namespace
}  // namespace gfxasm::test::cli_own_assembler
