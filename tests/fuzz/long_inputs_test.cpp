// The fuzzer's inputs are too small to show work that grows with the square of the text. Such work would take many
// minutes on each of these.
#include <doctest/doctest.h>

#include "base/strings.h"
#include "program/preprocessor.h"
#include "project/comments.h"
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

}  // namespace gfxasm::test::fuzz_long_inputs
