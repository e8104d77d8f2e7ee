#include "ide/probe.h"

#include <doctest/doctest.h>

#include "base/strings.h"
#include "ide/cursor_line.h"
#include "support/navigation.h"

namespace gfxasm::test::ide_probe {
namespace {

/// The bytes of the cursor's line on gfx900, or why it is refused there.
std::string probed(const std::string& source) {
  const AtCursor at(source);
  ProbeRequest request = probe_request_on_line(*at.snapshot, at.cursor).value();
  request.targets = {*isa::parse_target("gfx900")};
  const Result<std::vector<ProbeAnswer>> answers = probe(request, assembler());
  REQUIRE(answers);
  return answers->at(0).refusal + hex_bytes(answers->at(0).bytes);
}

TEST_CASE("a line that names numeric labels is probed like one that names any other") {
  CHECK(probed("1:\n<|>s_branch 1b\n") == probed("loop:\n<|>s_branch loop\n"));
  CHECK(probed("0:\n<|>s_cbranch_scc0 0b\n") == probed("loop:\n<|>s_cbranch_scc0 loop\n"));
  CHECK(probed("10:\n<|>s_mov_b32 s0, 2f-10b\n2:\n").starts_with("ff 00 80 be"));
  CHECK(probed("<|>s_mov_b32 s1, 0x1b\n") == "9b 00 81 be");
  CHECK(probed("<|>s_mov_b32 s1, 0b11\n") == "83 00 81 be");
}

}  // namespace
}  // namespace gfxasm::test::ide_probe
