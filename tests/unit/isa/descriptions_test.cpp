#include "isa/descriptions.h"

#include <doctest/doctest.h>

#include "base/strings.h"
#include "support/llvm_mc.h"

namespace gfxasm::isa::isa_descriptions {
namespace {

void check_says(std::string_view chip, std::string_view name, std::string_view part, Topic topic = Topic::Instruction) {
  const std::optional<Description> found = describe(topic, name, test::target_named(chip));
  REQUIRE_MESSAGE(found, name);
  const std::string text = found->summary + "\n" + found->formula + "\n" + found->details;
  CHECK_MESSAGE(contains(text, part), name, " on ", chip, ": ", text);
}

TEST_CASE("a description has a summary and a formula and the trap") {
  const Description expected{
      .summary = "Shifts the 32-bit value in `src1` left by `src0`, filling with zeros.",
      .formula = "dst = src1 << (src0 & 31)",
      .details =
          "`rev` means that the count comes first. Only the low 5 bits of the count are used, so a shift by 32 "
          "changes nothing."};
  CHECK(describe_instruction("v_lshlrev_b32", test::target_named("gfx942")) == expected);
  CHECK(describe_instruction("V_LSHLREV_B32_E64", test::target_named("gfx942")) == expected);
}

TEST_CASE("an unknown name has no description") {
  for (const std::string_view name : {"", "v_", "_e32", "v_frobnicate_b32", "v_add_f32_", "{t}", "\xff"}) {
    CHECK_FALSE(describe_instruction(name, test::target_named("gfx942")));
  }
}

TEST_CASE("a description follows the meaning of the name on the target") {
  check_says("gfx803", "v_add_u32", "mask[lane] = carry");
  check_says("gfx900", "v_add_u32", "no carry out");
  check_says("gfx700", "v_add_i32", "mask[lane] = carry");
  check_says("gfx900", "v_cmpx_lt_f32", "both EXEC and a lane mask");
  check_says("gfx1030", "v_cmpx_lt_f32", "No other mask");
  check_says("gfx1100", "v_max_f32", "MODE.IEEE");
  check_says("gfx1200", "v_max_f32", "Any NaN loses");
  check_says("gfx90a", "v_mfma_f32_32x32x4bf16", "A 1, B 1, C and D 16");
  check_says("gfx942", "v_mfma_f32_32x32x4bf16", "A 2, B 2, C and D 32");
}

TEST_CASE("a memory instruction names the counter of the target") {
  check_says("gfx942", "global_store_dword", "`s_waitcnt vmcnt`");
  check_says("gfx1030", "global_store_dword", "`s_waitcnt_vscnt`");
  check_says("gfx1200", "global_store_b32", "`s_wait_storecnt`");
  check_says("gfx1200", "flat_load_b32", "both `s_wait_loadcnt` and `s_wait_dscnt`");
  check_says("gfx1200", "image_sample", "`s_wait_samplecnt`");
  check_says("gfx1250", "s_load_b64", "`s_wait_kmcnt 0`");
  check_says("gfx942", "global_atomic_add", "`sc0`");
}

TEST_CASE("one word has a meaning for each topic") {
  check_says("gfx1100", "null", "reads as 0", Topic::Register);
  check_says("gfx1100", "null", "Exports no data", Topic::Symbol);
  check_says("gfx1100", ".size", "a symbol covers", Topic::Directive);
  check_says("gfx1100", ".size", "argument's size", Topic::MetadataKey);
  check_says("gfx1100", ".P2ALIGN", "2^N", Topic::Directive);
  check_says("gfx90a", "v17", "even number", Topic::Register);
}

}  // namespace
}  // namespace gfxasm::isa::isa_descriptions
