#include <doctest/doctest.h>

#include "base/strings.h"
#include "ide/hover.h"
#include "support/check.h"

namespace gfxasm::test::ide_macro_hover {
namespace {

Page page_at(std::string source) {
  const Offset offset = take_cursor(source);
  Snapshot snapshot(analyse("gfx942", source));
  return hover_at(snapshot, {snapshot.analysis().file, offset}).value().page;
}

const std::string macros =
    ".macro zero r\n  v_mov_b32 v[\\r], 0\n.endm\n.macro pair r\n  zero \\r\n  zero \\r+1\n.endm\n";

}  // namespace

TEST_CASE("hover on a macro call shows what it emits") {
  const std::string text = to_plain_text(page_at(macros + "pair 2\npa<|>ir 4\n"));
  CHECK(contains(text, "emits 2 instructions, 8 bytes"));
  CHECK(contains(text, "v_mov_b32_e32 v4, 0  ; 80 02 08 7e\nv_mov_b32_e32 v5, 0  ; 80 02 0a 7e"));
  CHECK(contains(to_plain_text(page_at(".macro name n\n.set \\n, 19\n.endm\nna<|>me sum\n")), "sum = 19"));
}

TEST_CASE("hover inside a macro shows the first expansion and counts the others") {
  const std::string text =
      to_plain_text(page_at(".macro zero r\n  v_mo<|>v_b32 v[\\r], 0\n.endm\nzero 1\nzero 2\nzero 1\n"));
  CHECK(contains(text, "80 02 02 7e"));
  CHECK(contains(text, "assembled 3 times, in 2 ways"));
}

TEST_CASE("text from users stays text in Markdown") {
  const Page page{
      {Text("[x](y) <b> *a* _b_ c_d").code("`|`"), CodeBlock{{"```", "\x1b"}}, Table{{"h"}, {{Text().code("|v1|")}}}}};
  CHECK(
      to_markdown(page) ==
      "\\[x\\](y) \\<b> \\*a\\* \\_b\\_ c_d`` `|` ``\n\n````amdgpu\n```\n\uFFFD\n````\n\n| h |\n|:--|\n| `\\|v1\\|` |");
}

}  // namespace gfxasm::test::ide_macro_hover
