#include <doctest/doctest.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/descriptor.h"
#include "base/strings.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::cli_commands {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

struct Shell : Scratch {
  Outcome gfxasm(Words words, const std::string& input = {}) const {
    words.insert(words.begin(), built_program("gfxasm"));
    return run(words, {.input = input, .folder = folder()});
  }
  Json json(Words words, const std::string& input = {}) const {
    words.insert(words.begin() + 1, {"--format", "json"});
    return Json::parse(gfxasm(words, input).output);
  }
  Words paths_checked(const Words& words) const {
    const Json report = json(words);
    Words paths;
    for (const Json& file : report.at("files")) paths.push_back(file.at("path"));
    return paths;
  }
};

const std::string clean = "s_endpgm\n";
const std::string broken = "s_nop 0\n\t/* é😀 */ s_nonsense\n";
const std::string alignbit = "v_alignbit_b32 v5, v1, v2, v3 op_sel:[1,1]";

TEST_CASE_FIXTURE(Shell, "lint's exit status tells clean from wrong from unchecked") {
  write("clean.s", clean);
  write("broken.s", broken);
  write("empty/notes.txt", "");
  CHECK(gfxasm({"lint", "--target", "gfx942", "clean.s"}).status == 0);
  CHECK(gfxasm({"lint", "--target", "gfx942", "clean.s", "broken.s"}).status == 1);
  CHECK(gfxasm({"lint", "--target", "gfx942", "empty"}).status == 2);
  const Outcome partly = gfxasm({"lint", "--target", "gfx942", "broken.s", "missing.s"});
  CHECK(partly.status == 2);
  CHECK(contains(partly.output, "broken.s:2:"));
  CHECK(contains(partly.output, "missing.s:1:1: error: cannot read"));
}

TEST_CASE_FIXTURE(Shell, "the examples are clean and their mistakes are found when asked for") {
  const Outcome outcome = gfxasm({"lint", source_path("examples/")});
  CHECK(outcome.status == 0);
  CHECK(outcome.output == "");
  CHECK(gfxasm({"lint", source_path("examples/mistakes")}).status == 1);
}

TEST_CASE_FIXTURE(Shell, "carets stand under the text past tabs and wide characters") {
  const std::string text = gfxasm({"lint", "--target", "gfx942", "--stdin-filename", "k.s", "-"}, broken).output;
  CHECK(text.starts_with("k.s:2:11: error: "));
  CHECK(contains(text, "\n    2 |     /* é😀 */ s_nonsense\n      |               ^^^^^^^^^^\n"));
  CHECK(split(gfxasm({"lint", "--target", "gfx942", "--format", "short", "-"}, broken).output, "\n").size() == 1);
  CHECK(!contains(gfxasm({"lint", "--target", "gfx942", "-"}, "s_nonsense // \x1b[2J\n").output, "\x1b"));
}

TEST_CASE_FIXTURE(Shell, "colour is for terminals unless it is forced or refused") {
  const Words command{built_program("gfxasm"), "lint", "--target", "gfx942", write("k.s", broken)};
  const auto has_colour_on_terminal = [&](const std::string& no_colour) {
    const Descriptor screen(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    REQUIRE(unlockpt(screen.get()) == 0);
    const Descriptor terminal(open(ptsname(screen.get()), O_RDWR | O_NOCTTY | O_CLOEXEC));
    const int device = terminal.get();
    REQUIRE(wait_for(start(command, {.environment = {"TERM=xterm", no_colour}}, device, device, device)) == 1);
    std::array<char, 256> shown{};
    REQUIRE(read(screen.get(), shown.data(), shown.size() - 1) > 0);
    return contains(shown.data(), "\x1b[");
  };
  CHECK(has_colour_on_terminal("NO_COLOR="));
  CHECK(!has_colour_on_terminal("NO_COLOR=1"));
  CHECK(!contains(run(command).output, "\x1b["));
  CHECK(contains(gfxasm({"lint", "--target", "gfx942", "--color", "always", "k.s"}).output, "\x1b[1;31merror:"));
}

TEST_CASE_FIXTURE(Shell, "lint's JSON has the promised form") {
  write("k.s", ".amdgcn_target \"amdgcn-amd-amdhsa--gfx942\"\n.macro m\n/* 😀 */ s_nonsense\n.endm\nm\nm\n");
  Json report = json({"lint", "k.s"});
  Json& diagnostic = report.at("files").at(0).at("diagnostics").at(0);
  Json note = diagnostic.at("notes").at(0);
  CHECK(note.at("message").is_string());
  CHECK(Json::array({note.at("path"), note.at("line"), note.at("column")}) == Json::array({"k.s", 5, 1}));
  for (const auto& [key, type] :
       {std::pair{"rule", "string"}, {"message", "string"}, {"notes", "array"}, {"fixes", "array"}}) {
    CHECK(std::string(diagnostic.at(key).type_name()) == type);
    diagnostic.erase(key);
  }
  CHECK(report == Json::parse(R"({"version": 1, "files": [{"path": "k.s", "target": "gfx942", "wave": 64,
    "targetSource": "directive", "diagnostics": [{"path": "k.s", "line": 3, "column": 9, "endLine": 3, "endColumn": 19,
    "severity": "error", "count": 2}]}]})"));
}

TEST_CASE_FIXTURE(Shell, "a file is reported once for each target") {
  const Json files =
      json({"lint", "--target", "gfx942", "--target", "gfx1100", "-"}, "s_delay_alu 0\ns_endpgm\n").at("files");
  REQUIRE(files.size() == 2);
  CHECK(files[0].at("diagnostics").size() == 1);
  CHECK(files[1].at("target") == "gfx1100");
  CHECK(files[1].at("diagnostics").empty());
}

TEST_CASE_FIXTURE(Shell, "folders give the same order with any number of jobs") {
  const Words names{"a b.S", "b/é.asm", "b/k.s", "c.amdgcn", "d.s", "e.s"};
  for (const std::string& name : names) write(name, broken);
  for (const char* const name : {".git/k.s", "part.inc", "notes.txt"}) write(name, broken);
  Words sorted = names;
  std::ranges::sort(sorted);
  CHECK(paths_checked({"lint", "--target", "gfx942", "--jobs", "4", ".", "d.s"}) == sorted);
  CHECK(gfxasm({"lint", "--target", "gfx942", "--jobs", "4", "."}).output ==
        gfxasm({"lint", "--target", "gfx942", "--jobs", "1", "."}).output);
}

TEST_CASE_FIXTURE(Shell, "what the settings exclude is checked only when it is named") {
  write("gfxasm.toml", "target = 'gfx942'\nexclude = ['vendor/**', '**/*_old.s', '/top.s']\n");
  write("vendor/gfxasm.toml", "target = 'gfx900'\n");
  for (const char* const name : {"k.s", "top.s", "k_old.s", "a/top.s", "a/b/k_old.s", "vendor/k.s"}) write(name, clean);
  CHECK(paths_checked({"lint", "."}) == Words{"a/top.s", "k.s"});
  CHECK(paths_checked({"lint", "a"}) == Words{"a/top.s"});
  CHECK(paths_checked({"lint", "k_old.s", "vendor"}) == Words{"k_old.s", "vendor/k.s"});
}

TEST_CASE_FIXTURE(Shell, "a missing target is said once") {
  for (const char* const name : {"a.s", "b.s", "c.s"}) write(name, clean);
  const Outcome outcome = gfxasm({"lint", "--format", "short", "."});
  CHECK(outcome.status == 0);
  CHECK(split(outcome.output, "\n").size() == 1);
  CHECK(contains(outcome.output, "--target"));
}

TEST_CASE_FIXTURE(Shell, "assemble writes llvm-mc's object and spares the old one on an error") {
  const std::string source = write("k.s", "k:\ns_nop N\ns_branch k\n");
  const auto expected = llvm_mc_object(target_named("gfx90a:xnack-"), source, {"--defsym=N=3"});
  CHECK(gfxasm({"assemble", "--target", "gfx90a:xnack-", "-D", "N=3", "k.s", "-o", "k.o"}).status == 0);
  CHECK((read_file(path("k.o")) == expected));
  CHECK((gfxasm({"assemble", "--target", "gfx90a:xnack-", "-DN=3", "-", "-o", "-"}, read_file(source)).output ==
         expected));
  CHECK(gfxasm({"assemble", "--target", "gfx942", "-", "-o", "k.o"}, broken).status == 1);
  CHECK((read_file(path("k.o")) == expected));
}

TEST_CASE_FIXTURE(Shell, "decode reads each spelling of the bytes that encode gives") {
  const Json encoded = json({"encode", "--target", "gfx900", alignbit});
  CHECK(encoded.at("bytes") == "05 18 ce d1 01 05 0e 04");
  CHECK(encoded.at("text") == "v_alignbit_b32 v5, v1, v2, v3 op_sel:[1,1,0,0]");
  CHECK(encoded.at("encoding") == "VOP3");
  for (const char* const bytes :
       {"05 18 ce d1 01 05 0e 04", "[0x05,0x18,0xce,0xd1,0x01,0x05,0x0e,0x04]", "D1CE1805 040E0501"})
    CHECK(json({"decode", "--target", "gfx900", bytes}) == Json{{"instructions", Json::array({encoded})}});
}

TEST_CASE_FIXTURE(Shell, "encode and decode say where they stop") {
  const Outcome refused = gfxasm({"encode", "--target", "gfx803", alignbit});
  CHECK(refused.status == 1);
  CHECK(contains(refused.errors, ":1:31: error: "));
  const Outcome garbage = gfxasm({"decode", "--target", "gfx900", "BF810000", "FFFFFFFF"});
  CHECK(garbage.status == 1);
  CHECK(garbage.output.starts_with("s_endpgm"));
  CHECK(contains(garbage.errors, "FFFFFFFF at byte 4"));
}

TEST_CASE_FIXTURE(Shell, "probe answers for every target") {
  const Json answers = json({"probe", alignbit});
  std::map<std::string, Json> by_target;
  for (const Json& list : answers) {
    for (const Json& answer : list) by_target[answer.at("target")] = answer;
  }
  CHECK(by_target.at("gfx900").at("bytes") == "05 18 ce d1 01 05 0e 04");
  CHECK(by_target.at("gfx803").at("message").is_string());
  const Json targets = json({"targets"}).at("targets");
  CHECK(targets.size() > 40);
  for (const Json& target : targets) CHECK(by_target.contains(target.at("name")));
  CHECK(gfxasm({"probe", "s_nonsense"}).status == 1);
}

TEST_CASE_FIXTURE(Shell, "the version names the LLVM inside") {
  CHECK(contains(gfxasm({"--version"}).output, "(LLVM 22."));
}

TEST_CASE_FIXTURE(Shell, "a wrong call gives status 2 and names the cause") {
  write("k.s", clean);
  for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
           {{}, "Usage"},
           {{"lnit"}, "'lint'"},
           {{"lint"}, "PATH"},
           {{"lint", "--fast", "k.s"}, "--fast"},
           {{"lint", "--format", "xml", "k.s"}, "xml"},
           {{"lint", "--target", "gfx943", "k.s"}, "gfx943"},
           {{"lint", "--target", "gfx1250", "--wave", "64", "k.s"}, "wave64"},
           {{"lint", "-D", "N=four", "k.s"}, "four"},
           {{"assemble", "--target", "gfx942", "k.s"}, "--output"},
           {{"assemble", "--target", "gfx942", "k.s", "-o", "./k.s"}, "overwrite"},
           {{"assemble", "--target", "gfx942", "k.s", "-o", "no/k.o"}, "no/k.o"},
           {{"assemble", "--target", "gfx942,gfx900", "k.s", "-o", "k.o"}, "one target"},
           {{"encode", "s_nop 0"}, "--target"},
           {{"encode", "--target", "gfx942", "label:"}, "one instruction"},
           {{"decode", "--target", "gfx600", "BF810000"}, "gfx6"},
           {{"decode", "--target", "gfx900", "zz"}, "'zz'"},
           {{"decode", "--target", "gfx900", "00 00 81"}, "3 bytes"}}) {
    CAPTURE(joined(words, " "));
    const Outcome outcome = gfxasm(words);
    CHECK(outcome.status == 2);
    CHECK(outcome.output == "");
    CHECK(contains(outcome.errors, cause));
  }
}

TEST_CASE("a closed standard stream is an error and no hang") {
  for (const std::string call : {"lint --target gfx942 - <&-", "targets >&-"})
    CHECK(run({"timeout", "60", "sh", "-c", "exec \"$0\" " + call, built_program("gfxasm")}).status == 2);
}

}  // namespace
}  // namespace gfxasm::test::cli_commands
