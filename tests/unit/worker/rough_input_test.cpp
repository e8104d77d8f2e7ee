#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "support/check.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/scratch.h"

namespace gfxasm::test::worker_rough_input {
namespace {

std::string repeated(std::string_view text, size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

/// "line:rule" for each error.
std::string errors_in(std::string_view source) {
  std::vector<std::string> errors;
  for (const Diagnostic& diagnostic : analyse("gfx942", source).diagnostics) {
    if (diagnostic.severity != Severity::Error) continue;
    errors.push_back(
        formatted("{}:{}", diagnostic.place.file->line_of(diagnostic.place.range.begin) + 1, diagnostic.rule));
  }
  return joined(errors, " ");
}

/// Expects one error, on that line of `source` and with those words.
void check_error(const std::string& source, size_t line, std::string_view words, const Setup& setup = {}) {
  INFO(source.substr(0, 200));
  const Analysis analysis = analyse("gfx942", source, setup);
  REQUIRE(analysis.diagnostics.size() == 1);
  const Diagnostic& error = analysis.diagnostics[0];
  CHECK(error.severity == Severity::Error);
  CHECK(error.place.file->line_of(error.place.range.begin) + 1 == line);
  CHECK_MESSAGE(contains(error.message, words), error.message);
}

/// `count` symbols, each set to `pattern` with the number of the next.
std::string forward_chain(int count, std::string_view pattern) {
  std::string source;
  for (int index = 0; index < count; ++index) {
    source += formatted(".set a{}, 0", index);
    for (const char sign : pattern) source += formatted("{}a{}", sign, index + 1);
    source += "\n";
  }
  return source + formatted(".set a{}, 1\n", count);
}

}  // namespace

TEST_CASE("each limit is named on the line that passes it") {
  check_error("s_nop 0\n.rept 0xffffffff\ns_nop 0\n.endr\n", 2, "limit of 4000000 statements");
  check_error("n = 1000\n.rept n\n.rept 1000\n.rept 1000\ns_nop 0\n.endr\n.endr\n.endr\n", 2, "statements");
  check_error("s_nop 0\n.rept 1 << 40\n.endr\n", 2, "limit of 96 MiB of text");
  check_error(".rept 200\n.include \"a.s\"\n.endr\n", 1, "limit of 96 MiB of text",
              {.files = {{"a.s", "; " + std::string(1 << 20, 'x') + "\n"}}});
  check_error(repeated(".rept 1\n", 101) + "s_nop 0\n" + repeated(".endr\n", 101), 101, "limit of 100 levels");
  check_error(repeated(".if 1\n", 20000), 10001, "limit of 10000 levels");
  check_error("s_nop 0\n.long " + repeated("(", 40000) + "1\n", 2, "limit of 5000 levels");
  check_error("s_nop " + repeated("-", 100000) + "1\n", 1, "limit of 5000 levels");
  check_error(forward_chain(6000, "+"), 1, "limit of 5000 levels");
  check_error(forward_chain(40, "++") + ".long a0\n", 42, "limit of 1000000 times");
  check_error(".macro m n\n.rept \\n\ns_nop 0\n.endr\n.endm\nm 2\nm 0xffffffff\n", 7, "statements");
  check_error(".if 1\n.rept 0xffffffff\ns_nop 0\n.endr\n.endif\n", 2, "statements");
  check_error("s_nop 0\n.dcb.l 0x7fffffff, 1\n", 2, "limit of 2000000");
  check_error("s_nop 0\n.file 4000000000 \"a.c\"\n", 2, "limit of 100000");
  check_error("s_nop 0\n.fill n, 4, 0\n.set n, 0x7fffffff\n", 2, "limit of 256 MiB");
  check_error("a: s_nop 0\nb: .space (b - a) << 30\n", 2, "limit of 256 MiB");
  check_error(repeated("s_nop 0\n.p2align 27, 0\n", 9), 6, "limit of 256 MiB");
}

TEST_CASE("a repetition is refused only for what it is sure to run") {
  CHECK(errors_in(".rept 100\n.if 0\n.rept 100000\ns_nop 0\n.endr\n.endif\n.endr\n") == "");
  CHECK(errors_in("n = 100000\n.rept 100\nn = 1\n.rept n\ns_nop 0\n.endr\n.endr\n") == "");
}

TEST_CASE("the cause of a crash or of a missing value is named") {
  check_error("s_mov_b32 s0, alignto(4)\n", 1, "'alignto' takes 2 arguments");
  check_error(".long 1 + occupancy(max(1, 2))\n", 1, "when it gets 1");
  check_error("n = 0\n.long alignto(4, n)\n", 2, "cannot align to 0");
  check_error(".amdhsa_kernel k\n.amdhsa_next_free_vgpr alignto(4)\n.end_amdhsa_kernel\n", 2, "takes 2 arguments");
  check_error(".macro m\n.ascii \"abc\n.endm\n", 2, "hides the '.endm'");
  check_error(".quad (1<<63)/-1\n", 1, "by -1 overflows");
  check_error(".amdgpu_lds x, 4, 4\n.amdgpu_lds x, 8, 4\n", 2, "'x' is already declared");
  check_error("s_nop 0\n" + std::string(3 << 20, '\0'), 2, "null characters");
  check_error("n = 2\n.set a, 1 / (n - 2)\n", 2, "division by zero");
  check_error("v_add_f16 v0, bias, v2\n", 1, "'bias' is not defined");
  check_error("v_fma_f64 v[0:1], bias, v[2:3], v[2:3]\nbias = 2\n", 1, "'bias' is not defined yet");
  check_error("s_mov_b32 s0, 1 % 0\n", 1, "division by zero");
  check_error("s_nop 0\n.zero n\n.p2align 3\n.set n, 1\n", 3, "1 byte past a multiple of 4");
}

TEST_CASE("a slip in a directive leaves the rest of the file checked") {
  for (const std::string slip : {"k: .size k, e - k", ".amdhsa_code_object_version 3", ".if 1", ".ascii \"abc",
                                 ".cfi_startproc", ".cfi_endproc", ".subsection -1", ".file 5 \"a.c\""}) {
    CAPTURE(slip);
    const Analysis analysis = analyse(
        "gfx942", slip + "\nglobal_load_dword v0, v[2:3], off\nv_add_f32 v1, v0, v0\ns_mov_b32 s0, v1\ns_endpgm\n");
    std::vector<size_t> lines;
    for (const Diagnostic& each : analysis.diagnostics) {
      if (each.severity <= Severity::Warning) lines.push_back(each.place.file->line_of(each.place.range.begin) + 1);
    }
    CHECK(lines == std::vector<size_t>{1, 3, 4});
  }
}

TEST_CASE("an unclosed macro does not hide an unclosed conditional around it") {
  CHECK(errors_in(".if 1\n.macro m\ns_nop 0\n") == "1:unclosed-block 2:unclosed-block");
  CHECK(errors_in(".if 1\n.macro m\n.if 1\n.endif\n.endif\n") == "2:unclosed-block");
}

TEST_CASE("a call whose string swallows the file is not clean") {
  const Analysis analysis = analyse("gfx942", ".macro m a\n.endm\nm \"abc\nbad\n");
  REQUIRE(analysis.diagnostics.size() == 1);
  CHECK(contains(analysis.diagnostics[0].message, "ignores the rest of the file"));
}

TEST_CASE("one slip that is repeated does not make a file foreign") {
  CHECK(errors_in("bad 1\rbad 1\rbad 1\r") == "1:unknown-instruction 2:unknown-instruction 3:unknown-instruction");
}

TEST_CASE("input on which LLVM dies or misplaces its error gets an error with a place") {
  const std::string cases = read_file(source_path("tests/cases/rough-input.jsonl"));
  size_t tried = 0;
  for (const std::string_view line : split(cases, "\n")) {
    const nlohmann::json entry = nlohmann::json::parse(line);
    const std::string behaviour = entry["llvm"];
    if (!entry.contains("source") || behaviour == "silent" || behaviour == "stdout" ||
        behaviour == "refuses-ordinary-file")
      continue;
    CAPTURE(entry["id"].get<std::string>());
    const Analysis analysis =
        analyse(entry["target"].get<std::string>(), entry["source"].get<std::string>(), {.name = "case.s"});
    REQUIRE(!analysis.diagnostics.empty());
    CHECK(analysis.diagnostics[0].severity == Severity::Error);
    CHECK(!analysis.diagnostics[0].place.range.empty());
    ++tried;
  }
  CHECK(tried > 30);
  CHECK(errors_in("s_nop 0\n") == "");
}

TEST_CASE("a crash is an error on its statement and the rest is still checked") {
  CHECK(errors_in("bad\ns_mov_b32 s0, alignto(4)\n.quad (1<<63)/-1\nworse\n") ==
        "1:unknown-instruction 2:assembler-crash 3:assembler-crash 4:unknown-instruction");
  CHECK(errors_in(".macro m n\n.long alignto(4, \\n)\n.endm\nm 0\n") == "4:assembler-crash");
}

TEST_CASE("a hang is an error on its statement and the rest is still checked") {
  CHECK(errors_in("s_nop 0\n.long " + repeated("9", 100000) + "\nbad\n") ==
        "2:assembler-timeout 3:unknown-instruction");
}

TEST_CASE("a death after the last statement is traced to the statement that caused it") {
  CHECK(errors_in("k: s_nop 0\n.size k, renamed - k\ns_branch .Lnowhere\n") == "2:undefined-symbol 3:undefined-symbol");
  CHECK(errors_in("s_nop 0\n.long alignto(4, zero)\n.set zero, 0\n") == "2:assembler-crash");
}

TEST_CASE("a file that keeps crashing LLVM is never shown as checked") {
  const Analysis analysis = analyse("gfx942", repeated(".long alignto(4)\n", 100));
  CHECK(analysis.diagnostics.size() < 100);
  CHECK(analysis.diagnostics.back().leaves_code_unchecked);
}

TEST_CASE("padding is refused only where llvm-mc could not do it") {
  const Scratch scratch;
  for (const std::string_view source :
       {".byte 1\n.p2align 2, 0\n", ".byte 1\n.zero 3\n.p2align 3\n", ".short 1\n.p2align 1\n",
        ".rodata\n.byte 1\n.p2align 4\n", ".bss\n.zero 0x40000000\n", ".bss\n.fill 0x20000, 8, 0\n",
        ".byte 1\n.p2align 2, 0\n.p2align 4\n"}) {
    CAPTURE(source);
    CHECK(llvm_mc_object(target_named("gfx942"), scratch.write("k.s", source)).has_value());
    CHECK(errors_in(source) == "");
  }
  CHECK(errors_in("s_nop 0\n.zero 2\n.p2align 3\n") == "3:invalid-statement");
  CHECK(errors_in(".bss\n.fill 0x8000000, 4, 0\n") == "");
  CHECK(errors_in(".uleb128 b-a\na: .byte 1,2,3\nb: .p2align 4\n") == "3:assembler-timeout");
  CHECK(errors_in("s_nop 0\n.space 0xffffffff\n") == "2:limit-exceeded");
}

TEST_CASE("bytes on which the disassembler crashes are undecodable and what follows is decoded") {
  const std::vector<std::uint8_t> bytes{0xf9, 0x02, 0x00, 0x02, 0x01, 0x07, 0x06, 0x06, 0x00, 0x00, 0x81, 0xbf};
  const auto decoded = assembler().disassemble(target_named("gfx900"), bytes);
  CHECK(decoded->front().text == "");
  CHECK(decoded->back().text == "s_endpgm");
}

}  // namespace gfxasm::test::worker_rough_input
