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

}  // namespace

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
  CHECK(errors_in("s_nop 0\n.long " + repeated("(", 40000) + "1\n") == "2:assembler-crash");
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
        ".rodata\n.byte 1\n.p2align 4\n", ".bss\n.zero 0x40000000\n", ".byte 1\n.p2align 2, 0\n.p2align 4\n"}) {
    CAPTURE(source);
    CHECK(llvm_mc_object(target_named("gfx942"), scratch.write("k.s", source)).has_value());
    CHECK(errors_in(source) == "");
  }
  CHECK(errors_in("s_nop 0\n.zero 2\n.p2align 3\n") == "3:invalid-statement");
  CHECK(errors_in("s_nop 0\n.space 0xffffffff\n") == "2:limit-exceeded");
}

TEST_CASE("bytes on which the disassembler crashes are undecodable and what follows is decoded") {
  const std::vector<std::uint8_t> bytes{0xf9, 0x02, 0x00, 0x02, 0x01, 0x07, 0x06, 0x06, 0x00, 0x00, 0x81, 0xbf};
  const auto decoded = assembler().disassemble(target_named("gfx900"), bytes);
  CHECK(decoded->front().text == "");
  CHECK(decoded->back().text == "s_endpgm");
}

}  // namespace gfxasm::test::worker_rough_input
