// The fuzzer's inputs are too small to show work that grows with the square of the text. Such work would take
// minutes on these, and recursion would overflow the stack.
#include <doctest/doctest.h>

#include "base/strings.h"
#include "lint/suppressions.h"
#include "program/preprocessor.h"
#include "project/comments.h"
#include "project/config_file.h"
#include "project/directives.h"

namespace gfxasm::test::fuzz_long_inputs {
namespace {

std::string times(size_t count, std::string_view piece) {
  return joined(std::vector(count, piece), "");
}

}  // namespace

TEST_CASE("a setting is found after millions of comments that end in carriage returns") {
  CHECK(control_comments(times(2'000'000, "; comment\r") + "; gfxasm: wave=32").size() == 1);
}

TEST_CASE("preprocessor conditionals nest to any depth") {
  constexpr size_t depth = 200'000;
  const std::string text = times(depth, "#if 1\n#define A 1\n") + times(depth, "#if 0\n") + "dropped\n" +
                           times(2 * depth, "#endif\n") + "kept\n";
  const std::string masked = read_preprocessing(text).value().masked;
  CHECK(!contains(masked, "dropped"));
  CHECK(masked.ends_with("kept\n"));
}

TEST_CASE("metadata may be written on one line") {
  const Settings settings = settings_in_metadata({{make_source("k.s", times(100'000, "{.wavefront_size: 32},"))}});
  CHECK(settings.wave_size.value().value == 32);
}

TEST_CASE("a long run of suppressions covers the statement after it and no other") {
  const std::string run = times(100'000, "; gfxasm: ignore[missing-wait]\n") + "s_nop 0";
  const FileSuppressions found =
      read_suppressions(make_source("k.s", run + "\n; gfxasm: ignore[missing-wait]\ns_nop 1"));
  CHECK(found.list.at(0).covered.end == run.size());
  CHECK(found.list.at(99'999).covered.end == run.size());
  CHECK(found.list.at(100'000).covered.end == found.file->text().size());
}

TEST_CASE("a key of a million parts overflows no stack") {
  const Config config = parse_config(make_source("gfxasm.toml", times(1'000'000, "a.") + "a = 1"));
  CHECK(contains(config.errors.at(0).message, "the limit of 10000 dots"));
  const Config deepest = parse_config(make_source("gfxasm.toml", times(10'000, "a.") + "a = 1"));
  CHECK(contains(deepest.errors.at(0).message, "unknown setting 'a'"));
}

}  // namespace gfxasm::test::fuzz_long_inputs
