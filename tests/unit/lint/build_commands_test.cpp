#include <doctest/doctest.h>

#include "support/llvm_mc.h"
#include "unit/lint/linted_tree.h"

namespace gfxasm::test::lint_build_commands {
namespace {

TEST_CASE_FIXTURE(LintedTree, "commands in comments are read and never run") {
  write("inc/a.inc", "s_nop N\n");
  CHECK(lint_text("; RUN: not llvm-mc -mcpu=gfx900 %s\r\n; RUN: touch ran && llvm-mc -mcpu=gfx1030 \\\r\n"
                  "; RUN:   -mattr=+wavefrontsize64 --defsym X=%x --defsym N=2 -I %S/inc %s\r\n.include \"a.inc\"") ==
        "gfx1030 wave64 build-line:");
  CHECK_THROWS(read_file(path("ran")));
  CHECK(lint_text("/* Build:\n * clang -x assembler -mcpu=gfx90a:xnack- -c k.s\n */\ns_endpgm\n") ==
        "gfx90a:xnack- wave64 build-line:");
  CHECK(lint_text("// This is slow with -mcpu=gfx900\ns_delay_alu 0\n") == "gfx1100 wave32 code: guessed-target");
  write(
      "k.s",
      "// RUN: llvm-mc -mcpu=gfx1100 -mattr=+wavefrontsize32\n// RUN: llvm-mc -mcpu=gfx1200 -mattr=+wavefrontsize32\n");
  CHECK(output_of("lint", "k.s")["files"].size() == 2);
  CHECK(lint("k.s --target gfx900") == "gfx900 wave64 option:");
}

TEST_CASE_FIXTURE(LintedTree, "each command of compile_commands.json brings its own wave size") {
  write("compile_commands.json", R"([{"directory": ".", "file": "k.s", "command": "clang -mcpu=gfx1030 -c k.s"},
    {"directory": ".", "file": "k.s", "command": "clang -mcpu=gfx1100 -mwavefrontsize64 -c k.s"}])");
  write("k.s", "s_endpgm\n");
  const Json files = output_of("lint", "k.s").at("files");
  REQUIRE(files.size() == 2);
  CHECK(files[0]["wave"] == 32);
  CHECK(files[1]["wave"] == 64);
}

TEST_CASE_FIXTURE(LintedTree, "pasted flags give the object that llvm-mc writes") {
  write("k.s",
        "k:\ns_endpgm\n.rodata\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr 4\n.amdhsa_next_free_sgpr "
        "8\n.end_amdhsa_kernel\n");
  write("gfxasm.toml", "flags = 'clang -x assembler -mcpu=gfx1030 -mcumode -mcode-object-version=4 -c k.s'\n");
  const auto expected =
      llvm_mc_object(target_named("gfx1030"), path("k.s"), {"-mattr=+cumode", "--amdhsa-code-object-version=4"});
  CHECK(expected != llvm_mc_object(target_named("gfx1030"), path("k.s")));
  CHECK(run({built_program("gfxasm"), "assemble", path("k.s"), "-o", "-"}).output == expected.value());
}

TEST_CASE_FIXTURE(LintedTree, "each command is checked with its own include folders") {
  write("cdna/d.inc", "v_mov_b64 v[0:1], 0\n");
  write("rdna/d.inc", "s_clause 0\n");
  write("k.s", "// RUN: llvm-mc -mcpu=gfx942 -Icdna\n// RUN: llvm-mc -mcpu=gfx1100 -Irdna\n.include \"d.inc\"\n");
  const Json files = output_of("lint", "k.s").at("files");
  CHECK(files.size() == 2);
  for (const Json& file : files) CHECK(file.at("diagnostics").empty());
}

TEST_CASE_FIXTURE(LintedTree, "each command is checked with its own symbols") {
  const auto short_report = [&](const std::string& arguments) {
    const std::string output =
        run({built_program("gfxasm"), "lint", "--format=short", arguments, "k.s"}, {.folder = folder()}).output;
    std::string labels;
    for (const std::string_view line : split(output, "\n")) labels += line.substr(line.rfind(" (for"));
    return labels;
  };
  write("k.s",
        "// RUN: llvm-mc -mcpu=gfx900 --defsym BASE=1\n// RUN: llvm-mc -mcpu=gfx90a --defsym BASE=2\n"
        "// RUN: llvm-mc -mcpu=gfx90a --defsym BASE=3\nv_mul_f64 v[0:1], v[BASE:BASE+1], 2.0\n");
  for (const char* const option : {"-j1", "--target=gfx90a", "--target=gfx900,gfx90a,gfx908"})
    CHECK(short_report(option) == " (for gfx90a with BASE=3) [misaligned-register]");
  CHECK(short_report("-DBASE=4").empty());
  const Json files = output_of("lint", "k.s").at("files");
  REQUIRE(files.size() == 3);
  CHECK(files[1].at("defines") == Json{{"BASE", 2}});
  CHECK(output_of("lint", "k.s -DBASE=4").at("files").size() == 2);
  CHECK(output_of("expand", "k.s").at("target") == "gfx900");
  CHECK(output_of("stats", "k.s --target gfx90a").at("target") == "gfx90a");
}

TEST_CASE_FIXTURE(LintedTree, "a flag against wave64 leaves each chip its own size") {
  write("gfxasm.toml", "flags = '-mwavefrontsize64 -mno-wavefrontsize64'\n");
  CHECK(lint_text("v_accvgpr_read_b32 v2, a0\n") == "gfx942 wave64 code: guessed-target");
  write("k.s", "s_endpgm\n");
  CHECK(lint("k.s --target gfx900") == "gfx900 wave64 option:");
  write("gfxasm.toml", "wave = 64\n[[override]]\nfiles = 'k.s'\nflags = '-mcpu=gfx1100 -mno-wavefrontsize64'\n");
  CHECK(lint("k.s") == "gfx1100 wave32 config:");
  write("gfxasm.toml", "flags = '-mcpu=gfx900 -mno-wavefrontsize64'\n");
  CHECK(output_of("encode", "s_endpgm").at("target") == "gfx900");
}

TEST_CASE_FIXTURE(LintedTree, "a number for the C preprocessor is a symbol where that runs") {
  const std::string flags = "// clang -mcpu=gfx900 -DTILE=4 -DNAME=text ";
  const std::string code = "\nv_mov_b32 v[TILE], 0\n";
  CHECK(lint_text(flags + "-c k.S" + code) == "gfx900 wave64 build-line:");
  CHECK(lint_text(flags + "-x assembler-with-cpp -c k.s" + code) == "gfx900 wave64 build-line:");
  CHECK(lint_text(flags + "-c k.s" + code).ends_with("2:undefined-symbol"));
}

TEST_CASE_FIXTURE(LintedTree, "a broken compile_commands.json is named and the file is checked without it") {
  write("k.s", "s_delay_alu 0\n");
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[{\"file\": \"k.s\", \"argu", "not valid JSON"},
           {"{}", "no list"},
           {R"([3, {"file": 4}, {"file": "k.s", "arguments": [1]}])", "no command"},
           {R"([{"file": "k.s", "command": "clang -mcpu=gfx9999"}])", "gfx9999"}}) {
    write("compile_commands.json", text);
    CHECK(lint("k.s") == "gfx1100 wave32 code: guessed-target unusable-compile-commands");
    CHECK(status == 0);
    CHECK(contains(output_of("doctor", "k.s").at("notices").dump(), cause));
  }
  CHECK(lint_text("s_delay_alu 0\n", "other.s") == "gfx1100 wave32 code: guessed-target");
}

}  // namespace
}  // namespace gfxasm::test::lint_build_commands
