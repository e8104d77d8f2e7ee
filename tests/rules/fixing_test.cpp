#include <doctest/doctest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "lint/revision.h"
#include "rules/lint_run.h"
#include "support/lsp_client.h"

namespace gfxasm::test::rules_fixing {
namespace {

const std::string bare = "v_add_f16 v0, v1, v2";
const std::string suffixed = "v_add_f16 v0.l, v1.l, v2.l";
const std::string strict = "--target gfx1100 --true16 required ";

TEST_CASE("rounds of edits compose to edits of the original") {
  std::mt19937 random(4);
  for (int attempt = 0; attempt < 500; ++attempt) {
    Revision revision(make_source("k.s", "abcdefghijklmnopqrst"));
    for (int round = 0; round < 4; ++round) {
      std::vector<Edit> edits;
      const size_t size = revision.current->text().size();
      for (size_t at = random() % 5; at <= size; at += 1 + random() % 6) {
        const size_t end = std::min<size_t>(at + random() % 3, size);
        edits.push_back({{revision.current, TextRange::between(at, end)}, std::string(random() % 3, '0' + round)});
        at = end;
      }
      revision.apply(edits);
    }
    Revision at_once(revision.original);
    at_once.apply(revision.edits());
    REQUIRE(at_once.current->text() == revision.current->text());
  }
}

TEST_CASE("--fix keeps the mark and line ends and comments and changes nothing the second time") {
  const Scratch folder;
  const auto file = [](const std::string& line) { return "\xEF\xBB\xBF\t" + line + " ; caf\xE9\r\n" + line; };
  const std::string path = folder.write("k.s", file(bare));
  CHECK(lint_in(folder, "--target gfx1100 --fix k.s").status == 0);
  CHECK(read_file(path) == file(bare));
  for (int time = 0; time < 2; ++time) {
    CHECK(lint_in(folder, strict + "--fix k.s").status == 0);
    CHECK(read_file(path) == file(suffixed));
  }
  const Outcome piped = lint_in(folder, strict + "--fix -", file(bare) + "\n.error \"stays\"");
  CHECK(piped.output == file(suffixed) + "\n.error \"stays\"");
  CHECK(contains(piped.errors, "stays"));
  CHECK(piped.status == 1);
  CHECK(lint_in(folder, "--fix -", bare).output == bare);
}

TEST_CASE("--fix takes an unsafe fix only if asked and goes on past the cap") {
  const Scratch folder;
  std::string source = "s_nop 0 // gfxasm: ignore[warning-directive, true16-suffix]\n";
  for (int line = 0; line < 700; ++line) source += bare + "\n";
  const std::string path = folder.write("k.s", source);
  CHECK(lint_in(folder, strict + "--fix k.s").status == 1);
  CHECK(contains(read_file(path), "ignore[warning-directive, true16-suffix]"));
  CHECK_FALSE(contains(read_file(path), bare));
  CHECK(lint_in(folder, strict + "--fix --unsafe-fixes k.s").status == 0);
  CHECK(read_file(path).starts_with("s_nop 0\n"));
}

TEST_CASE("--fix edits a shared line only if it suits every includer and target") {
  const Scratch folder;
  const std::string guarded = ".if .amdgcn.gfx_generation_number >= 11\n";
  const std::string include = folder.write("a.inc", bare + "\n" + guarded + bare + "\n.endif\n");
  for (const std::string name : {"a", "b", "c"})
    folder.write(name + ".s", "// gfxasm: target=gfx1100\n.include \"./a.inc\"\n");
  folder.write("old.s", "// gfxasm: target=gfx1030\n.include \"a.inc\"\n");
  const std::string partly_fixed = bare + "\n" + guarded + suffixed + "\n.endif\n";
  CHECK(lint_in(folder, "--true16 required --fix --jobs 4 .").status == 1);
  CHECK(read_file(include) == partly_fixed);
  CHECK(lint_in(folder, "--true16 required --fix --target gfx1030,gfx1100 a.s").status == 1);
  CHECK(read_file(include) == partly_fixed);
  CHECK(lint_in(folder, strict + "--fix -", ".include \"a.inc\"\n").status == 1);
  CHECK(read_file(include) == partly_fixed);
  CHECK(lint_in(folder, "--true16 required --fix --jobs 4 a.s b.s c.s").status == 0);
  CHECK(read_file(include) == suffixed + "\n" + guarded + suffixed + "\n.endif\n");
}

TEST_CASE("--fix takes back a fix that brings an error and keeps the others") {
  const Scratch folder;
  // Mending the name makes the comment end the region, and so uncovers the error.
  const std::string risky = folder.write(
      "risky.s", "// gfxasm: off[true16-suffix]\n" + bare + "\n// gfxasm: on[true16-sufix]\n" + bare + "\n");
  const std::string before = read_file(risky);
  const std::string other = folder.write("other.s", bare);
  CHECK(lint_in(folder, strict + "--fix --unsafe-fixes .").status == 1);
  CHECK(read_file(risky) == before);
  CHECK(read_file(other) == suffixed);
}

TEST_CASE("--fix gives new lines the file's line end and leaves what is not selected") {
  const Scratch folder;
  const std::string path = folder.write("k.s", "\ts_barrier ; all\r\n");
  CHECK(lint_in(folder, "--target gfx1201 --fix --select true16-suffix k.s").status == 1);
  CHECK(read_file(path) == "\ts_barrier ; all\r\n");
  CHECK(lint_in(folder, "--target gfx1201 --fix k.s").status == 0);
  CHECK(read_file(path) == "\ts_barrier_signal -1\r\n\ts_barrier_wait -1 ; all\r\n");
}

TEST_CASE("--diff writes nothing and gives a patch that does what --fix does") {
  std::mt19937 random(7);
  const Scratch patched;
  const Scratch applied;
  const Scratch fixed;
  const std::vector<std::string> lines{bare, "s_nop 0", "s_nop 1",
                                       "",   "s_nop 2", "// gfxasm: ignore[warning-directive]"};
  std::map<std::string, std::string> sources;
  for (int index = 0; index < 30; ++index) {
    const std::string line_end = index % 3 == 0 ? "\r\n" : index % 10 == 1 ? "\r" : "\n";
    std::string source = index % 4 == 0 ? "\xEF\xBB\xBF" : "";
    for (size_t count = random() % 30; count > 0; --count) source += lines[random() % lines.size()] + line_end;
    if (index % 2 == 0) source += lines[random() % lines.size()];
    const std::string name = (index == 5 ? "sub/a b" : index == 6 ? "\"q\"" : "sub/k") + std::to_string(index) + ".s";
    for (const Scratch* folder : {&patched, &applied, &fixed}) folder->write(name, source);
    sources[name] = source;
  }
  const Outcome diff = lint_in(patched, strict + "--diff --unsafe-fixes .");
  CHECK(diff.status == 1);
  for (const auto& [name, source] : sources) CHECK(read_file(patched.path(name)) == source);
  CHECK(run({"patch", "--binary", "--fuzz=0", "-p1"}, {diff.output, patched.folder()}).status == 0);
  CHECK(run({"git", "apply"}, {diff.output, applied.folder()}).status == 0);
  CHECK(lint_in(fixed, strict + "--fix --unsafe-fixes .").status == 0);
  for (const auto& [name, source] : sources) {
    CHECK(read_file(patched.path(name)) == read_file(fixed.path(name)));
    CHECK(read_file(applied.path(name)) == read_file(fixed.path(name)));
  }
  const Outcome nothing = lint_in(fixed, strict + "--diff .");
  CHECK(nothing.output.empty());
  CHECK(nothing.status == 0);
  CHECK(lint_in(fixed, strict + "--diff --stdin-filename x.s -", bare + "\n").output ==
        "--- a/x.s\n+++ b/x.s\n@@ -1,1 +1,1 @@\n-" + bare + "\n+" + suffixed + "\n");
}

Json actions_at(LspClient& client, const std::string& uri, std::string_view part,
                const Json& context = Json::object()) {
  return client.request(
      "textDocument/codeAction",
      {{"textDocument", {{"uri", uri}}}, {"range", client.range_of(uri, part)}, {"context", context}});
}

std::vector<std::string> titles_of(const Json& actions) {
  std::vector<std::string> titles;
  for (const Json& action : actions) titles.push_back(action["title"]);
  return titles;
}

std::string edited(const std::string& text, const Json& changes) {
  Revision revision(make_source("k.s", text));
  const auto offset_of = [&](const Json& at) {
    return revision.original->offset_of({at["line"], at["character"]}, ColumnUnit::Utf16);
  };
  std::vector<Edit> edits;
  for (const Json& each : changes) {
    const TextRange range{offset_of(each["range"]["start"]), offset_of(each["range"]["end"])};
    edits.push_back({{revision.original, range}, each["newText"]});
  }
  revision.apply(edits);
  return revision.current->text();
}

TEST_CASE("code actions fix one line or all or silence it") {
  const Scratch folder;
  const std::string uri = file_uri(folder.path("k.s"));
  const std::string first = "\t/* \xF0\x9F\x98\x80 */ ";
  const std::string source = first + bare + "\r\n" + bare + "\r\n.error \"e\"\r\n";
  LspClient client;
  const Json capabilities = client.initialize(Json::object(), {{"target", "gfx1100"}, {"true16", "required"}});
  CHECK(capabilities["codeActionProvider"]["codeActionKinds"] == Json{"quickfix", "source.fixAll", "refactor.rewrite"});
  client.open(uri, source);
  const Json actions = actions_at(client, uri, "v_add");
  REQUIRE(titles_of(actions) ==
          std::vector<std::string>{"Add the suffixes", "Fix 'true16-suffix' on 2 lines of this file",
                                   "Ignore 'true16-suffix' here", "Fix all problems that have a safe fix"});
  CHECK(actions[0]["diagnostics"][0] == client.diagnostics(uri)[0]);
  const auto result_of = [&](int index) { return edited(source, actions[index]["edit"]["changes"][uri]); };
  CHECK(result_of(0) == first + suffixed + "\r\n" + bare + "\r\n.error \"e\"\r\n");
  CHECK(result_of(1) == first + suffixed + "\r\n" + suffixed + "\r\n.error \"e\"\r\n");
  CHECK(result_of(2) == "\t// gfxasm: ignore[true16-suffix]\r\n" + source);
  CHECK(result_of(3) == result_of(1));
  CHECK(actions_at(client, uri, ".error", {{"only", {"quickfix"}}}).empty());
  CHECK(actions_at(client, uri, "v_add", {{"only", {"source"}}}).size() == 1);
  CHECK(actions_at(client, uri, "v_add", {{"triggerKind", 2}}).size() == 3);
  client.change(uri, result_of(2));
  CHECK(client.diagnostics(uri).size() == 2);
}

TEST_CASE("code actions in an included file use its includer and name versions if the client can take them") {
  const Scratch folder;
  const std::string include = file_uri(folder.write("a.inc", "s_nop 0\n"));
  LspClient client;
  client.initialize({{"workspace", {{"workspaceEdit", {{"documentChanges", true}}}}}}, {{"true16", "required"}});
  client.open(include, bare);
  client.open(file_uri(folder.path("k.s")), "// gfxasm: target=gfx1100\n.include \"a.inc\"\n" + bare);
  client.diagnostics(file_uri(folder.path("k.s")));
  const Json changes =
      actions_at(client, include, "v0", {{"only", {"source.fixAll"}}}).at(0)["edit"]["documentChanges"];
  REQUIRE(changes.size() == 1);
  CHECK(changes[0]["textDocument"] == Json{{"uri", include}, {"version", 1}});
  CHECK(edited(bare, changes[0]["edits"]) == suffixed);
}

}  // namespace
}  // namespace gfxasm::test::rules_fixing
