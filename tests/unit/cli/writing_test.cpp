// Whatever happens while gfxasm writes, the user's files are whole and nothing else is left.
#include <doctest/doctest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <map>

#include "base/draft.h"
#include "base/rewriting.h"
#include "base/strings.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::cli_writing {
namespace {

namespace fs = std::filesystem;

/// Both `fmt` and `--fix` change it.
const std::string small = "global_load_dword  v0, v[2:3], off\nv_add_f32 v1, v0, v0\ns_endpgm\n";
const std::string large = small + ".fill 9000\n// " + std::string(9000, 'x') + "\n";

struct Folder : Scratch {
  Folder() { write("gfxasm.toml", "target = 'gfx942'\n"); }

  /// `"$0"` is gfxasm.
  Outcome shell(const std::string& line) const {
    return run({"sh", "-c", line, built_program("gfxasm")}, {.folder = folder()});
  }

  std::string listing() const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder())) names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return joined(names, " ");
  }

  Rewrite rewrite(const std::string& name, const std::string& before) const {
    return {make_source(path(name), before), make_source(path(name), "new")};
  }
};

TEST_CASE_FIXTURE(Folder, "a write that runs out of room is reported and changes no file") {
  const std::string baseline = R"({"version": 1, "findings": [{"path": "b.s", "rule": "x", "code": ")" +
                               std::string(9000, 'x') + R"(", "marked": "", "count": 1}]})";
  const std::map<std::string, std::string> files{
      {"a.s", small}, {"b.s", large}, {"b.o", "old"}, {"known.json", baseline}};
  for (const auto& [name, text] : files) write(name, text);
  for (const std::string command :
       {"fmt b.s", "lint --fix .", "assemble b.s -o b.o", "lint --baseline known.json --write-baseline a.s"}) {
    CAPTURE(command);
    const Outcome outcome = shell("ulimit -f 8; \"$0\" " + command);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.errors, "file too large"));
    CHECK(listing() == "a.s b.o b.s gfxasm.toml known.json");
    for (const auto& [name, text] : files) CHECK((read_file(path(name)) == text));
  }
}

TEST_CASE_FIXTURE(Folder, "a file keeps its mode and its owner and the links that lead to it") {
  const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
  fs::create_directory_symlink("real", path("through"));
  fs::create_symlink("through/k.s", path("link.s"));
  for (const std::string command : {"fmt", "lint --fix"}) {
    const std::string file = write("real/k.s", small);
    REQUIRE(chown(file.c_str(), owner, -1) == 0);
    REQUIRE(chmod(file.c_str(), 0751) == 0);
    CHECK(shell("\"$0\" " + command + " link.s").status == 0);
    CHECK(read_file(file) != small);
    CHECK(fs::is_symlink(path("link.s")));
    struct stat status{};
    REQUIRE(stat(file.c_str(), &status) == 0);
    CHECK((status.st_mode & 07777) == 0751);
    CHECK(status.st_uid == owner);
  }
}

TEST_CASE_FIXTURE(Folder, "an object goes where a dangling link leads and never over an include") {
  write("k.s", ".include \"part.inc\"\n");
  write("part.inc", small);
  fs::create_symlink("made.o", path("link.o"));
  CHECK(shell("\"$0\" assemble k.s -o link.o").status == 0);
  CHECK(fs::is_regular_file(path("made.o")));
  CHECK(shell("\"$0\" assemble k.s -o ./part.inc").status == 2);
  CHECK((read_file(path("part.inc")) == small));
}

TEST_CASE_FIXTURE(Folder, "output that cannot be written is a failure") {
  write("k.s", small);
  for (const std::string command : {"fmt - <k.s", "lint --fix - <k.s", "assemble k.s -o -", "--version"}) {
    CAPTURE(command);
    CHECK(shell("\"$0\" " + command + " >/dev/full").status == 2);
    CHECK(shell("\"$0\" " + command + " >&-").status == 2);
  }
}

TEST_CASE_FIXTURE(Folder, "no file is rewritten if one has changed or gone or appeared since it was read") {
  write("a.s", "old");
  write("b.s", "theirs");
  for (const Rewrite& stale : {rewrite("b.s", "old"), rewrite("gone.s", "old"), rewrite("b.s", "")}) {
    const Result<Done> outcome = rewrite_files({rewrite("a.s", "old"), stale});
    REQUIRE(!outcome);
    CHECK(contains(outcome.error().message, "changed while"));
    CHECK(read_file(path("a.s")) + read_file(path("b.s")) == "oldtheirs");
    CHECK(listing() == "a.s b.s gfxasm.toml");
  }
  REQUIRE(rewrite_files({rewrite("a.s", "old"), rewrite("made.s", "")}));
  CHECK(read_file(path("a.s")) + read_file(path("made.s")) == "newnew");
}

TEST_CASE("a signal to end waits until the drafts are dealt with") {
  static volatile std::sig_atomic_t has_arrived = 0;
  const auto before = std::signal(SIGTERM, [](int) { has_arrived = 1; });
  {
    const HeldSignals held;
    std::raise(SIGTERM);
    CHECK(+has_arrived == 0);
  }
  CHECK(+has_arrived == 1);
  std::signal(SIGTERM, before);
}

}  // namespace
}  // namespace gfxasm::test::cli_writing
