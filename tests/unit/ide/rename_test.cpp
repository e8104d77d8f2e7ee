#include <doctest/doctest.h>

#include <set>

#include "base/lexical.h"
#include "base/strings.h"
#include "ide/navigation/rename_project.h"
#include "support/llvm_mc.h"
#include "support/navigation.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::ide_rename {
namespace {

using Places = Result<std::vector<FileRange>>;

Places rename(const AtCursor& at, const std::string& new_name, const navigation::Project& project = {}) {
  Settings options;
  options.targets = at.snapshot->analysis().settings.targets;
  options.defines = at.snapshot->analysis().settings.defines;
  Configs configs(at.files, "");
  return navigation::rename_in_project(at.snapshot->analysis(), at.cursor, new_name, project,
                                       {options, configs, at.files, assembler(), Purpose::Editor});
}

std::string after(std::string text, const std::string& file_name, const std::vector<FileRange>& places,
                  const std::string& new_name) {
  for (auto place = places.rbegin(); place != places.rend(); ++place) {
    if (place->file->path().ends_with("/" + file_name)) text.replace(place->range.begin, place->range.size(), new_name);
  }
  return text;
}

/// Renames to `NEW`, and gives the main file's text, or the reason for refusing.
std::string renamed(const std::string& source, const Setup& setup = {}, std::string_view target = "gfx90a") {
  const AtCursor at(source, setup, target);
  const Places places = rename(at, "NEW");
  return places ? after(at.snapshot->analysis().file->text(), "k.s", *places, "NEW") : places.error().message;
}

void check_refusal(const AtCursor& at, const std::string& new_name, std::string_view reason) {
  const Places places = rename(at, new_name);
  const std::string message = places ? "accepted" : places.error().message;
  INFO(at.snapshot->analysis().file->text(), "to ", new_name, ": ", message);
  CHECK(contains(message, reason));
}

TEST_CASE("rename reaches arguments and inactive code and leaves other words alone") {
  const std::string source =
      ".macro def x\n.set \\x, 1\n.endm\n.macro use x\ns_nop \\x\n.endm\ndef <|>n\nuse 1 + n + n\n.ifndef n\nuse n\n"
      ".endif\n.macro idle n\ns_nop n + \\n + n2 // n\n.endm\n.irp y, n\ns_nop \\y\n.endr\n";
  const std::string expected =
      ".macro def x\n.set \\x, 1\n.endm\n.macro use x\ns_nop \\x\n.endm\ndef NEW\nuse 1 + NEW + NEW\n.ifndef NEW\nuse "
      "NEW\n.endif\n.macro idle n\ns_nop NEW + \\n + n2 // n\n.endm\n.irp y, NEW\ns_nop \\y\n.endr\n";
  CHECK(renamed(source) == expected);
  CHECK(renamed(source, {}, "") == expected);
  CHECK(renamed(".set <|>n, 1\r\nbroken n\r\n\ts_nop n") == ".set NEW, 1\r\nbroken NEW\r\n\ts_nop NEW");
  CHECK(renamed(".set <|>offset, 4\nds_read_b32 v0, v1 offset:offset\n") ==
        ".set NEW, 4\nds_read_b32 v0, v1 offset:NEW\n");
  CHECK(renamed(".set <|>f32, 1\n.macro m t\nv_add_\\t v0, v1, v2\n.endm\nm f32\n") ==
        ".set NEW, 1\n.macro m t\nv_add_\\t v0, v1, v2\n.endm\nm f32\n");
}

TEST_CASE("rename of macros and parameters") {
  CHECK(renamed(".macro <|>m\n.endm\n.macro run x\n\\x\n.endm\nm\nrun m\n.if 0\nm\n.endif\n.purgem m\n") ==
        ".macro NEW\n.endm\n.macro run x\n\\x\n.endm\nNEW\nrun NEW\n.if 0\nNEW\n.endif\n.purgem NEW\n");
  CHECK(renamed(".macro m <|>t=f32\nv_add_\\t\\()_e32 v0, v1, v2\n.print \"\\t\"\n.endm\nm t=f16\n") ==
        ".macro m NEW=f32\nv_add_\\NEW\\()_e32 v0, v1, v2\n.print \"\\NEW\"\n.endm\nm NEW=f16\n");
  CHECK(renamed(".altmacro\n.macro m op, <|>n\nop n\n.endm\nm s_nop, 1\n") ==
        ".altmacro\n.macro m op, NEW\nop NEW\n.endm\nm s_nop, 1\n");
}

TEST_CASE("rename starts from a keyword argument that is named like a register or a flag") {
  const auto source = [](const std::string& name, const std::string& mark) {
    return ".macro m x, " + name + "\ns_nop \\" + name + "\n.endm\nm " + name + "=1\nm x=0 " + mark + name + "=2\n";
  };
  for (const std::string name : {"off", "v0", "vcc", "glc", "done"})
    CHECK(renamed(source(name, "<|>")) == source("NEW", ""));
}

TEST_CASE("rename takes a kernel's descriptor and metadata along") {
  const auto kernel = [](const std::string& name, const std::string& mark) {
    return ".globl " + name + "\n" + mark + name + ":\ns_endpgm\n.rodata\n.amdhsa_kernel " + name +
           "\n.amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr 4\n.amdhsa_accum_offset 4\n.end_amdhsa_kernel\n.size " +
           name + ".kd, 64\n.amdgpu_metadata\n---\namdhsa.kernels:\n  - .name: " + name + "\n    .symbol: \"" + name +
           ".kd\"\n    .args:\n      - .name: arg\n...\n.end_amdgpu_metadata\n";
  };
  CHECK(renamed(kernel("k", "<|>")) == kernel("NEW", ""));
  CHECK(renamed(kernel("k", "<|>"), {}, "") == kernel("NEW", ""));
  CHECK(renamed(kernel("arg", "<|>")) == kernel("NEW", ""));
  const std::string macro =
      ".macro meta x\n.amdgpu_metadata\n---\namdhsa.kernels:\n  - .name: \\x\n"
      "    .symbol: \\x\\().kd\n...\n.end_amdgpu_metadata\n.endm\n";
  CHECK(renamed(macro + "<|>k:\nmeta k\n") == macro + "NEW:\nmeta NEW\n");
}

TEST_CASE("rename refuses a name that is pasted together") {
  const std::string macro = ".macro m x\ns_nop r_\\x\n.endm\n";
  check_refusal(AtCursor(macro + ".set <|>r_a, 1\nm a\n"), "b", "pasted together in a macro, as 'r_\\x' on line 2");
  check_refusal(AtCursor(macro + ".set <|>r_a, 1\n.if 0\nm a\n.endif\n"), "b", "may be pasted together");
  check_refusal(AtCursor(macro + ".set <|>r_a, 1\nm a // gfxasm: target=gfx0\n", {}, ""), "b",
                "may be pasted together");
  check_refusal(AtCursor(".set <|>r_a, 1\n.macro m x\n.if 0\ns_nop r_\\x\n.endif\n.endm\nm a\n"), "b",
                "pasted together");
  check_refusal(AtCursor(".set r_a, 1\n.macro m x\ns_nop <|>r_\\x\n.endm\nm a\n"), "b", "pasted together");
  check_refusal(AtCursor(".macro m x\n\\x:\n\\x\\()_end:\n.endm\nm <|>k\ns_branch k_end\n"), "b",
                "pasted into 'k_end'");
}

TEST_CASE("rename refuses collisions and registers and what is no name") {
  const AtCursor symbol(".set <|>n, 1\nloop:\n.if 0\n.set idle, 1\n.endif\ns_mov_b32 s0, n\ns_mov_b32 s0, extern\n");
  for (const char* const name : {"loop", "idle", "extern"}) check_refusal(symbol, name, "would collide");
  for (const char* const name : {"v1", "acc3", "vcc", "null", "src_shared_base"})
    check_refusal(symbol, name, "is a register");
  for (const char* const name : {"", "1x", "a b", "é", ".", "a\nb"}) check_refusal(symbol, name, "no valid name");
  const AtCursor macro(".macro <|>m\n.endm\n.macro other\n.endm\n");
  for (const char* const name : {"other", "v_mov_b32_e32", ".set"}) check_refusal(macro, name, "would collide");
  check_refusal(AtCursor(".macro m <|>a, b\n.endm\n"), "b", "would collide");
  check_refusal(AtCursor(".macro m <|>a\n.irp i, 1\ns_nop \\a+\\i\n.endr\n.endm\n"), "i", "would collide");
  check_refusal(AtCursor(".altmacro\n.set <|>n, 1\n.macro m x\ns_nop n\n.endm\n"), "x", "would collide");
  check_refusal(AtCursor("v_mov_b32 <|>v1, 0\n"), "x", "is a register");
  check_refusal(AtCursor("<|>1: s_branch 1b\n"), "x", "not a name");
  check_refusal(AtCursor("s_nop <|>N\n", {.settings = {{"define", "N=3"}}}), "x", "settings");
  check_refusal(AtCursor("s_mov_b32 s0, <|>extern\n"), "x", "not defined");
  check_refusal(AtCursor(".set <|>n, 1\n.macro m x\n.ifeqs \"\\x\", \"n\"\ns_nop \\x\n.endif\n.endm\nm n\n"), "other",
                "would no longer assemble to the same code");
}

TEST_CASE("rename reaches the other files that include an edited one") {
  Setup setup{.files = {{"shared.inc", ".set n, 1\n"},
                        {"other.s", ".include \"shared.inc\"\n.include \"uses.inc\"\ns_nop n\n"},
                        {"uses.inc", "s_nop n\n"},
                        {"third.s", ".set n, 2\n.include \"uses.inc\"\n"},
                        {"unrelated.s", ".set n, 3\n"}}};
  const auto rename_with = [](const Setup& files) {
    const AtCursor at(".include \"shared.inc\"\ns_nop <|>n\n", files);
    navigation::Project project;
    for (const char* const name : {"other.s", "third.s", "unrelated.s"})
      project.open_paths.push_back(path_in(folder_of(at.cursor.file->path()), name));
    return rename(at, "m", project);
  };
  const Places places = rename_with(setup);
  REQUIRE(static_cast<bool>(places));
  Lines found;
  for (const FileRange& place : *places) found.push_back(shown(place));
  CHECK(listing(found) == listing({"2: s_nop {n}", "other.s:3: s_nop {n}", "shared.inc:1: .set {n}, 1",
                                   "third.s:1: .set {n}, 2", "uses.inc:1: s_nop {n}"}));
  setup.files["other.s"] += "m:\n";
  const Places refused = rename_with(setup);
  REQUIRE(!refused);
  CHECK(contains(refused.error().message, "line 4 of other.s"));
}

/// The code and the descriptors that llvm-mc makes.
std::string code_of(const std::string& main, const std::string& included) {
  const Scratch scratch;
  scratch.write("registers.inc", included);
  const std::optional<std::string> object =
      llvm_mc_object(target_named("gfx942"), scratch.write("k.s", main), {"-I", scratch.folder()});
  if (!object) return {};
  const std::string dump =
      run({llvm_program("llvm-objdump"), "-s", "-j", ".text", "-j", ".rodata", scratch.write("k.o", *object)}).output;
  return dump.substr(dump.find("Contents of"));
}

TEST_CASE("renaming any name of an example leaves its code as it was") {
  const std::string source = read_file(source_path("examples/gfx942/saxpy.s"));
  const std::string include = read_file(source_path("examples/include/registers.inc"));
  const std::string code = code_of(source, include);
  REQUIRE(!code.empty());
  AtCursor at(source, {.files = {{"registers.inc", include}}}, "gfx942");
  std::set<std::string> results;
  std::set<std::string_view> tried;
  for (const SourcePtr& file : at.snapshot->program().files) {
    for_each_statement(file->text(), 0, [&](const StatementExtent& line) {
      for (Offset offset = line.range.begin; offset < line.range.end; ++offset) {
        const TextRange word = word_around(file->text(), offset);
        if (word.empty() || !tried.insert(word.in(file->text())).second) continue;
        at.cursor = {file, word.begin};
        const Places places = rename(at, "fresh");
        if (!places) continue;
        const std::string main = after(source, "k.s", *places, "fresh");
        const std::string included = after(include, "registers.inc", *places, "fresh");
        CHECK_MESSAGE((code_of(main, included) == code), word.in(file->text()));
        results.insert(main + included);
      }
      return true;
    });
  }
  CHECK(results.size() >= 30);
}

}  // namespace
}  // namespace gfxasm::test::ide_rename
