#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/strings.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::cli_fmt {
namespace {

Outcome fmt(const Scratch& scratch, std::vector<std::string> arguments, const std::string& input = "") {
  arguments.insert(arguments.begin(), {built_program("gfxasm"), "fmt"});
  return run(arguments, {.input = input, .folder = scratch.folder()});
}

TEST_CASE("fmt checks and shows and writes and then has nothing to do") {
  const Scratch scratch;
  const std::string before = "\xEF\xBB\xBFv_mov_b32  v0,v1 ;caf\xE9\r\n s_endpgm";
  const std::string path = scratch.write("k.s", before);
  const Outcome checked = fmt(scratch, {"--check", "k.s", "--target", "gfx942"});
  CHECK(checked.status == 1);
  CHECK(checked.output == "k.s is not formatted\n");
  const Outcome diff = fmt(scratch, {"--diff", "k.s"});
  CHECK(diff.status == 1);
  CHECK(contains(diff.output, "\n+  s_endpgm"));
  CHECK(nlohmann::json::parse(fmt(scratch, {"--check", "--format", "json", "k.s"}).output)["files"] ==
        R"([{"path": "k.s", "changed": true}])"_json);
  CHECK(read_file(path) == before);

  CHECK(fmt(scratch, {"k.s", "--target", "gfx942"}).status == 0);
  CHECK(read_file(path) == "\xEF\xBB\xBF  v_mov_b32 v0, v1  ;caf\xE9\r\n  s_endpgm");
  CHECK(fmt(scratch, {"-"}, before).output == read_file(path));
  const FileStamp stamp = stamp_of(path);
  CHECK(fmt(scratch, {"k.s"}).errors == "1 file: 0 changed\n");
  CHECK(fmt(scratch, {"--check", "k.s"}).status == 0);
  CHECK(stamp_of(path) == stamp);
}

TEST_CASE("fmt leaves the arguments of macros that are named like instructions") {
  const Scratch scratch;
  scratch.write("inc/outer.inc",
                ".if 0\n.include \"inner.inc\"\n.endif\n.macro define x\n.macro s_\\x a\n.endm\n.endm\n");
  scratch.write("inc/inner.inc", ".macro v_mov_b32 a, b\n.endm\n");
  const std::string source = ".include \"outer.inc\"\ndefine sleep\nv_mov_b32  v0,v1\ns_sleep   1\ns_nop   1\n";
  const std::string kept = ".include \"outer.inc\"\n  define sleep\n  v_mov_b32  v0,v1\n  s_sleep   1\n";
  CHECK(fmt(scratch, {"-", "-I", "inc", "--target", "gfx942"}, source).output == kept + "  s_nop 1\n");
  CHECK(fmt(scratch, {"-", "--target", "gfx942"}, source).output == kept + "  s_nop   1\n");
}

TEST_CASE("fmt refuses to change an object") {
  const Scratch scratch;
  const std::string source = ".ascii \"one\ns_nop   0\n\"\n";
  const std::string path = scratch.write("k.s", source);
  const Outcome outcome = fmt(scratch, {"k.s", "--target", "gfx942"});
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.errors, "would change its object for gfx942"));
  CHECK(fmt(scratch, {"-", "--target", "gfx942"}, source).output == source);
  CHECK(read_file(path) == source);
}

TEST_CASE("fmt takes a folder's kernels and fragments and nothing else") {
  const Scratch scratch;
  scratch.write("gfxasm.toml", "target = \"gfx942\"\nexclude = [\"vendor/**\"]\n");
  const std::map<std::string, std::string> untouched{
      {"x86.s", "main:\nmovl  $1,%eax\nret\n"}, {"table.inc", "int  x;\n"}, {"vendor/k.s", "s_nop  0\n"}};
  for (const auto& [name, text] : untouched) scratch.write(name, text);
  scratch.write("a/broken.s", "s_nop  0\ns_nonsense  1\n");
  scratch.write("a/part.inc", "v_mov_b32 v[x],0\n");
  CHECK(fmt(scratch, {"."}).errors == "2 files: 2 changed\n");
  CHECK(read_file(scratch.path("a/broken.s")) == "  s_nop 0\n  s_nonsense  1\n");
  CHECK(read_file(scratch.path("a/part.inc")) == "  v_mov_b32 v[x], 0\n");
  for (const auto& [name, text] : untouched) CHECK(read_file(scratch.path(name)) == text);
}

TEST_CASE("fmt reports what it cannot read and goes on") {
  const Scratch scratch;
  scratch.write("wide.s", std::string("\xFF\xFEs\0 \0 \0", 8));
  scratch.write("broken/gfxasm.toml", "exclude = [");
  scratch.write("broken/k.s", "s_nop  0\n");
  scratch.write("k.s", "s_nop  0\n");
  const Outcome outcome = fmt(scratch, {"missing.s", "wide.s", "broken", "k.s"});
  CHECK(outcome.status == 2);
  CHECK(outcome.errors.ends_with("4 files: 1 changed, 3 could not be formatted\n"));
  CHECK(read_file(scratch.path("broken/k.s")) == "s_nop  0\n");
}

}  // namespace
}  // namespace gfxasm::test::cli_fmt
