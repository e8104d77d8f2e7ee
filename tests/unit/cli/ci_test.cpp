#include <doctest/doctest.h>
#include <pty.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>

#include "base/descriptor.h"
#include "base/strings.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

// A baud rate to <pty.h>, and a stepping to the tests that share this unit.
#undef B0

namespace gfxasm::test::cli_ci {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

const std::string clean = "s_endpgm\n";
const std::string typo = "v_mov_b32 v0, strdie\n";
const std::string other_typo = "v_mov_b32 v1, offest\n";
const std::string misaligned = "global_load_dwordx2 v[1:2], v[4:5], off\n";

const std::string x86 = ".globl main\nmain:\n  pushq %rbp\n  movq %rsp, %rbp\n  xorl %eax, %eax\n  popq %rbp\n  ret\n";

struct Project : Scratch {
  Project() { write("gfxasm.toml", "target = 'gfx942'\n"); }

  /// `env` replaces variables where `run` adds to them, and a shell takes the last of two with one name.
  Outcome in_folder(Words command) const {
    const std::string programs = std::filesystem::path(built_program("gfxasm")).parent_path();
    command.insert(command.begin(), {"env", "PATH=" + programs + ":" + std::getenv("PATH"), "HOME=" + folder(),
                                     "XDG_CONFIG_HOME=" + folder(), "PRE_COMMIT_HOME=" + path(".hooks")});
    return run(command, {.folder = folder()});
  }
  Outcome lint(Words words) const {
    words.insert(words.begin(), {built_program("gfxasm"), "lint"});
    return run(words, {.folder = folder()});
  }
  Json json(const std::string& format, Words words) const {
    words.insert(words.begin(), {"--format", format});
    return Json::parse(lint(words).output);
  }
  std::string checked(const Words& words) const {
    const Json report = json("json", words);
    Words paths;
    for (const Json& file : report.at("files")) paths.push_back(file.at("path"));
    return joined(paths, " ");
  }
  Outcome validate_sarif(const Json& log) const {
    return run(
        {"jsonschema", "--instance", write(".log.sarif", log.dump()), source_path(".cache/tools/sarif-schema.json")});
  }
};

size_t line_count(const std::string& text) {
  return std::ranges::count(text, '\n');
}

TEST_CASE_FIXTURE(Project, "findings for several targets are merged in text and listed for each in JSON") {
  write("k.s", typo + misaligned);
  const Words call{"--target", "gfx900", "--target", "gfx942", "k.s"};
  const std::string text = lint({"--format", "short", "--target", "gfx900,gfx942", "k.s"}).output;
  REQUIRE(line_count(text) == 2);
  CHECK(contains(text, "(for gfx900, gfx942) [undefined-symbol]\n"));
  CHECK(contains(text, "(for gfx942) [misaligned-register]\n"));
  const Json files = json("json", call).at("files");
  REQUIRE(files.size() == 2);
  CHECK(files[0].at("target") == "gfx900");
  CHECK(files[0].at("diagnostics").size() == 1);
  CHECK(files[1].at("diagnostics").size() == 2);
  CHECK(json("sarif", call)["runs"][0]["results"][1]["properties"]["targets"] == Json::array({"gfx942"}));
}

TEST_CASE_FIXTURE(Project, "every format is the same whatever the number of jobs") {
  write("shared.inc", misaligned);
  write("0.s", ".rept 20000\ns_nop 0\n.endr\n" + typo);
  for (int index = 1; index < 6; ++index) write(std::to_string(index) + ".s", ".include \"shared.inc\"\n" + typo);
  for (const std::string format : {"text", "short", "json", "sarif", "github"}) {
    CAPTURE(format);
    const Outcome alone = lint({"--format", format, "--jobs", "1", "."});
    const Outcome together = lint({"--format", format, "--jobs", "4", "."});
    CHECK(alone.status == 1);
    CHECK(alone.output == together.output);
    CHECK(alone.errors == together.errors);
  }
  CHECK(lint({"--format", "short", "--statistics", "."}).errors ==
        "     6  warning  undefined-symbol     in 6 files\n"
        "     1  error    misaligned-register  in 1 file\n"
        "6 files: 1 error, 6 warnings\n");
}

TEST_CASE_FIXTURE(Project, "SARIF is valid and holds places and notes and fixes and what went unchecked") {
  write("a é/k#1:.s",
        ".macro load n\nglobal_load_dwordx2 v[\\n:\\n+1], v[4:5], off\n.endm\nload 2\nload 1\n"
        "/* 😀 */ v_mov_b23 v0, v1\n.error \"{0} [here](there) \xe9\"\n");
  Json log = json("sarif", {folder(), "missing.s"});
  const Outcome validation = validate_sarif(log);
  CHECK_MESSAGE(validation.status == 0, validation.errors);

  const Json sarif = log["runs"][0];
  const Json& results = sarif.at("results");
  REQUIRE(results.size() == 4);
  for (const Json& result : results)
    CHECK(sarif["tool"]["driver"]["rules"].at(result.at("ruleIndex").get<size_t>()).at("id") == result.at("ruleId"));
  CHECK(results[0].at("relatedLocations")[0]["physicalLocation"]["region"]["startLine"] == 2);
  const Json& place = results[1].at("locations")[0].at("physicalLocation");
  CHECK(place["artifactLocation"]["uri"] == "a%20%C3%A9/k%231%3A.s");
  CHECK(place["region"] == Json{{"startLine", 6}, {"startColumn", 9}, {"endLine", 6}, {"endColumn", 18}});
  CHECK(results[1].at("fixes")[0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"] == "v_mov_b32");
  CHECK(contains(results[2]["message"]["text"].get<std::string>(), "{{0}} [here] (there)"));
  CHECK(sarif["invocations"][0]["executionSuccessful"] == false);
  CHECK(sarif["invocations"][0]["toolExecutionNotifications"].size() == 1);

  const Json& rule = sarif["invocations"][0]["toolExecutionNotifications"].at(0).at("associatedRule");
  CHECK(sarif["tool"]["driver"]["rules"].at(rule.at("index").get<size_t>()).at("id") == "unreadable-file");
  for (const Json& each : sarif["tool"]["driver"]["rules"]) {
    const std::string text = each.at("fullDescription").at("text");
    CHECK(text.size() <= 1024);
    CHECK(!contains(text, "`"));
  }

  log["runs"][0]["results"][0]["level"] = "info";
  CHECK(contains(validate_sarif(log).errors, "'info' is not one of"));
}

TEST_CASE_FIXTURE(Project, "SARIF's fingerprints survive moved lines and tell twins apart") {
  CHECK(json("sarif", {"."})["runs"][0]["invocations"][0]["executionSuccessful"] == false);
  write("k.s", misaligned);
  const Json before = json("sarif", {"."})["runs"][0];
  CHECK(before["invocations"][0]["executionSuccessful"] == true);
  write("k.s", "s_nop 0\n\t" + misaligned + misaligned);
  const Json after = json("sarif", {"."})["runs"][0]["results"];
  CHECK(after.at(0).at("partialFingerprints") == before["results"][0].at("partialFingerprints"));
  CHECK(after.at(1).at("partialFingerprints") != after.at(0).at("partialFingerprints"));
}

TEST_CASE_FIXTURE(Project, "SARIF starts from the checkout and has no empty message") {
  write("sub/k.s", ".warning \"\"\n");
  const Outcome outcome =
      run({"env", "GITHUB_WORKSPACE=" + folder(), built_program("gfxasm"), "lint", "--format", "sarif", "."},
          {.folder = path("sub")});
  const Json results = Json::parse(outcome.output)["runs"][0]["results"];
  CHECK(results.at(0)["message"]["text"] == "(no message)");
  CHECK(results.at(0)["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "sub/k.s");
}

TEST_CASE_FIXTURE(Project, "GitHub's annotations are escaped and start from the checkout") {
  write("sub/a,b:\n.s", ".warning \"100% sure\"\n");
  const std::string output = run({built_program("gfxasm"), "lint", "--format", "github", "."},
                                 {.folder = path("sub"), .environment = {"GITHUB_WORKSPACE=" + folder()}})
                                 .output;
  CHECK(line_count(output) == 1);
  CHECK(contains(output, " file=sub/a%2Cb%3A%0A.s,line=1,endLine=1,col=1,endColumn="));
  CHECK(contains(output, ",title=gfxasm (warning-directive)::"));
  CHECK(contains(output, "100%25 sure"));
  CHECK(lint({"--format", "github", "missing.s"}).output.starts_with("::error file=missing.s,line=1,"));
}

TEST_CASE_FIXTURE(Project, "the progress bar is drawn on a terminal only and is wiped") {
  write("a.s", clean);
  write("b.s", clean);
  CHECK(lint({"."}).errors == "2 files: clean\n");
  int master = 0;
  int slave = 0;
  REQUIRE(openpty(&master, &slave, nullptr, nullptr, nullptr) == 0);
  const Descriptor screen(master);
  const int process = start({built_program("gfxasm"), "lint", "."}, {.folder = folder(), .environment = {"TERM=xterm"}},
                            slave, slave, slave);
  close(slave);
  std::string shown;
  std::array<char, 256> chunk{};
  for (ssize_t size = 0; (size = read(master, chunk.data(), chunk.size())) > 0;) shown.append(chunk.data(), size);
  CHECK(wait_for(process) == 0);
  CHECK(contains(shown, "] 0/2 files"));
  CHECK(contains(shown, "=] 2/2 files"));
  CHECK(shown.ends_with("\r\x1b[K2 files: clean\r\n"));
}

TEST_CASE_FIXTURE(Project, "what is ignored or excluded is checked only when named and not forced out") {
  write("gfxasm.toml", "target = 'gfx942'\nexclude = ['vendor']\n");
  write("vendor/gfxasm.toml", "target = 'gfx900'\n");
  write(".gitignore", "\xEF\xBB\xBF/out/\r\ngen_*.s\r\n");
  write("src/.gitignore", "!gen_kept.s");
  write("module/.git", "");
  write("src/host.s", x86);
  for (const char* const name :
       {"out/gen_a.s", "src/gen_b.s", "src/gen_kept.s", "src/out/c.s", "vendor/d.s", "module/gen_e.s"})
    write(name, clean);
  CHECK(checked({"."}) == "module/gen_e.s src/gen_kept.s src/out/c.s");
  CHECK(checked({"src"}) == "src/gen_kept.s src/out/c.s");
  CHECK(checked({"--no-gitignore", "src"}) == "src/gen_b.s src/gen_kept.s src/out/c.s");
  CHECK(checked({"out", "src/gen_b.s", "vendor/d.s"}) == "out/gen_a.s src/gen_b.s vendor/d.s");
  const Outcome forced =
      lint({"--force-exclude", "out", "out/gen_a.s", "src/gen_b.s", "src/host.s", "vendor", path("vendor/d.s")});
  CHECK(forced.status == 0);
  CHECK(forced.output + forced.errors == "");
  CHECK(checked({"--force-exclude", "src/gen_kept.s", "missing.s"}) == "src/gen_kept.s missing.s");
}

TEST_CASE_FIXTURE(Project, "random .gitignore files leave the files that git leaves") {
  const Words pieces{"a",   "b",   "*",     "**",  "*.s",  "x.s",   "?.s", "[xy].s", "[!x].s",
                     "a/b", "a**", "\\#.s", "#.s", "x.s ", "\\x.s", "***", "[a-b]",  "X.S"};
  std::mt19937 random(9);
  const auto maybe = [&](const std::string& text, unsigned one_in) { return random() % one_in == 0 ? text : ""; };
  constexpr int tree_count = 60;
  for (int tree = 0; tree < tree_count; ++tree) {
    for (const char* const below : {"/", "/a/", "/b/", "/a/b/", "/a/b/a/"}) {
      const std::string place = "t" + std::to_string(tree) + below;
      for (const char* const name : {"x.s", "y.s", "#.s"}) write(place + name, "");
      std::string patterns;
      for (unsigned count = random() % 4; count > 0; --count) {
        patterns += maybe("!", 3);
        patterns += maybe("/", 4);
        for (unsigned more = random() % 3; more > 0; --more) patterns += maybe(pieces[random() % 4] + "/", 2);
        patterns += pieces[random() % pieces.size()];
        patterns += maybe("/", 5) + "\n";
      }
      write(place + ".gitignore", patterns);
    }
  }
  REQUIRE(in_folder({"git", "init", "--quiet"}).status == 0);
  const std::string left = in_folder({"git", "ls-files", "--others", "--exclude-standard", "*.s"}).output;
  CHECK(line_count(left) > tree_count * 3);
  CHECK(line_count(left) < tree_count * 13);
  const Json report =
      Json::parse(in_folder({built_program("gfxasm"), "fmt", "--check", "--format", "json", "."}).output);
  std::string found;
  for (const Json& file : report.at("files")) found += file.at("path").get<std::string>() + "\n";
  CHECK(found == left);
}

TEST_CASE_FIXTURE(Project, "a baseline hides old findings wherever they move and shows new ones and twins") {
  write("gfxasm.toml", "target = ['gfx90a', 'gfx942']\nbaseline = 'known.json'\n");
  write("src/shared.inc", other_typo);
  write("src/a.s", ".include \"shared.inc\"\n" + misaligned);
  write("src/b.s", ".include \"shared.inc\"\n");
  CHECK(contains(lint({"."}).errors, "--write-baseline makes it"));
  REQUIRE(lint({"--write-baseline", folder()}).status == 0);
  const Json findings = Json::parse(read_file(path("known.json"))).at("findings");
  REQUIRE(findings.size() == 2);
  CHECK(findings[1].at("path") == "src/shared.inc");
  CHECK(findings[1].at("count") == 1);

  const std::string moved = "s_nop 0\r\nloop:\tglobal_load_dwordx2  v[1:2],v[4:5], off // caf\xe9\r\n";
  write("src/a.s", moved);
  CHECK(lint({"."}).errors == "2 files: nothing new, 2 findings in the baseline\n");
  CHECK(run({built_program("gfxasm"), "lint", "a.s"}, {.folder = path("src")}).status == 0);
  CHECK(lint({"--no-baseline", "."}).status == 1);
  write("src/a.s", moved + misaligned);
  const Outcome twin = lint({"."});
  CHECK(twin.status == 1);
  CHECK(twin.output.starts_with("src/a.s:3:"));
  CHECK(contains(twin.output, "note: the baseline allows 1 like this"));
  write("src/a.s", moved + typo);
  CHECK(line_count(lint({"--format", "short", "."}).output) == 1);
}

TEST_CASE_FIXTURE(Project, "writing a baseline drops only what was looked for and never what went unchecked") {
  const auto entries_after = [&](Words words) {
    words.insert(words.begin(), {"--baseline", "known.json", "--write-baseline"});
    lint(words);
    return Json::parse(read_file(path("known.json"))).at("findings").size();
  };
  write("a.s", typo);
  write("b.s", typo);
  CHECK(entries_after({".", "missing.s"}) == 2);
  CHECK(lint({"--baseline", "known.json", ".", "missing.s"}).status == 2);
  write("a.s", clean);
  CHECK(entries_after({"b.s"}) == 2);
  CHECK(entries_after({"--ignore", "undefined-symbol", "."}) == 2);
  CHECK(entries_after({"--select", "truncated-value", "."}) == 2);
  CHECK(entries_after({".", "missing.s"}) == 2);
  CHECK(entries_after({"."}) == 1);
  write("a.s", misaligned);
  CHECK(lint({"--baseline", "known.json", "--write-baseline", "--ignore", "misaligned-register", "."}).status == 2);
  write("known.json", R"({"version": 1, "findings": [
    {"path": "missing.s", "rule": "unreadable-file", "code": "", "marked": "", "count": 1}]})");
  CHECK(lint({"--baseline", "known.json", "missing.s"}).status == 2);
}

TEST_CASE_FIXTURE(Project, "a baseline neither records nor hides an error that hides others") {
  write("a.s", ".include \"gone.inc\"\n");
  write("b.s", ".if 1\n");
  CHECK(lint({"--baseline", "known.json", "--write-baseline", "."}).status != 0);
  CHECK(Json::parse(read_file(path("known.json"))).at("findings").empty());
  write("known.json", R"({"version": 1, "findings": [
    {"path": "b.s", "rule": "unclosed-block", "code": ".if 1", "marked": ".if 1", "count": 1}]})");
  CHECK(line_count(lint({"--baseline", "known.json", "--format", "short", "."}).output) == 2);
}

TEST_CASE_FIXTURE(Project, "a new finding is seen behind more known ones than the cap allows") {
  std::string many;
  for (int index = 0; index < 520; ++index) many += ".warning \"old\"\n";
  write("k.s", many);
  REQUIRE(lint({"--baseline", "known.json", "--write-baseline", "k.s"}).status == 0);
  write("k.s", many + typo);
  CHECK(lint({"--baseline", "known.json", "k.s"}).output.starts_with("k.s:521:"));
}

TEST_CASE_FIXTURE(Project, "a bad baseline is named and is not overwritten") {
  write("k.s", typo);
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{\n<<<<<<< HEAD\n", "line 2 is not valid JSON"},
           {"[]", "'version'"},
           {"1e999", "too large"},
           {R"({"version": 2})", "version 2"},
           {R"({"version": 1})", "'findings'"},
           {R"({"version": 1, "findings": [)" + std::string(100000, '[') + std::string(100000, ']') + "]}",
            "finding 1"},
           {R"({"version": 1, "findings": [{"path": "", "rule": "", "code": "", "marked": "", "count": -1}]})",
            "finding 1"}}) {
    CAPTURE(cause);
    write("known.json", text);
    const Outcome outcome = lint({"--baseline", "known.json", "k.s"});
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.errors, "'known.json'"));
    CHECK(contains(outcome.errors, cause));
    CHECK(lint({"--baseline", "known.json", "--write-baseline", "k.s"}).status == 2);
    CHECK((read_file(path("known.json")) == text));
  }
  CHECK(contains(lint({"--write-baseline", "k.s"}).errors, "--baseline FILE"));
  write("gfxasm.toml", "baseline = ['a', 'b']\n");
  CHECK(contains(lint({"k.s"}).output, "'baseline' is the path of one file"));
}

TEST_CASE_FIXTURE(Project, "the pre-commit hook stops a wrong kernel and passes over the rest") {
  const auto git = [&](Words words) {
    words.insert(words.begin(), {"git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"});
    return in_folder(words);
  };
  write(".pre-commit-hooks.yaml", read_file(source_path(".pre-commit-hooks.yaml")));
  for (const Words& words : {Words{"init"}, Words{"add", "."}, Words{"commit", "-m", "hook"}, Words{"tag", "v1"}})
    REQUIRE(git(words).status == 0);
  write(".pre-commit-config.yaml", "repos: [{repo: ., rev: v1, hooks: [{id: gfxasm}]}]\n");
  write(".gitignore", ".*\n*.S\n");
  write("gfxasm.toml", "target = 'gfx942'\nexclude = ['vendor']\n");
  write("vendor/old.s", misaligned);
  write("host.s", x86);
  write("my kernel.S", misaligned);
  REQUIRE(in_folder({"pre-commit", "install"}).status == 0);
  git({"add", "--force", ".pre-commit-config.yaml", "gfxasm.toml", "vendor", "host.s", "my kernel.S"});
  const Outcome stopped = git({"commit", "-m", "kernels"});
  const std::string& output = stopped.errors;
  CAPTURE(output);
  CHECK(stopped.status == 1);
  CHECK(contains(output, "my kernel.S:1:21: error:"));
  CHECK(contains(output, "1 file: 1 error"));
  write("my kernel.S", clean);
  CHECK(contains(git({"commit", "--all", "-m", "kernels"}).errors, "Passed"));
}

TEST_CASE_FIXTURE(Project, "the CMake function adds a lint target that is apart from the build") {
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.17)\nproject(kernels NONE)\ninclude(\"" +
                              source_path("cmake/GfxasmLint.cmake") + "\")\nadd_subdirectory(\"my kernels\")\n");
  write("my kernels/CMakeLists.txt",
        "gfxasm_add_lint(lint SOURCES \"a $k.s\" TARGETS gfx900 gfx90a INCLUDE_DIRECTORIES ../inc DEFINITIONS N=1\n"
        "  OPTIONS --format short)\n");
  write("inc/load.inc", "global_load_dwordx2 v[N:N+1], v[4:5], off\n");
  write("my kernels/a $k.s", ".include \"load.inc\"\n");
  REQUIRE(in_folder({"cmake", "-G", "Ninja", "-B", "out", "-DGFXASM_EXECUTABLE=OFF"}).status == 0);
  const Words build_lint{"cmake", "--build", "out", "--target", "lint"};
  const Outcome absent = in_folder(build_lint);
  CHECK(absent.status != 0);
  CHECK(contains(absent.output, "gfxasm was not found"));

  REQUIRE(in_folder({"cmake", "-B", "out", "-UGFXASM_EXECUTABLE"}).status == 0);
  CHECK(in_folder({"cmake", "--build", "out"}).status == 0);
  const Outcome wrong = in_folder(build_lint);
  CHECK(wrong.status != 0);
  CHECK(contains(wrong.output, "(for gfx90a) [misaligned-register]"));
  write("inc/load.inc", "global_load_dwordx2 v[N+1:N+2], v[4:5], off\n");
  CHECK(in_folder(build_lint).status == 0);
}

TEST_CASE_FIXTURE(Project, "encode and probe keep to true16 and a refusal is JSON too") {
  const auto ask = [&](const std::string& command, const std::string& true16, const std::string& line) {
    return in_folder(
        {built_program("gfxasm"), command, "--target", "gfx1100", "--true16", true16, "--format", "json", line});
  };
  for (const std::string command : {"encode", "probe"}) {
    CHECK(ask(command, "required", "v_add_f16 v0, v1, v2").status == 1);
    CHECK(ask(command, "forbidden", "v_add_f16 v0, v1, v2").status == 0);
    CHECK(ask(command, "required", "v_add_f16 v0.l, v1.l, v2.h").status == 0);
    CHECK(ask(command, "forbidden", "v_add_f16 v0.l, v1.l, v2.h").status == 1);
  }
  const Json refusal = Json::parse(ask("encode", "required", "v_add_f16 v0, v1, v2").output);
  CHECK(refusal.at("diagnostics").at(0).at("rule") == "true16-suffix");
  CHECK(!refusal.contains("bytes"));
}

}  // namespace
}  // namespace gfxasm::test::cli_ci
