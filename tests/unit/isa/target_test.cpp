#include "isa/target.h"

#include <doctest/doctest.h>

#include "support/llvm_mc.h"

namespace gfxasm::test::isa_target {
namespace {

std::string refusal(std::string_view id) {
  return isa::parse_target(id).error().message;
}

}  // namespace

TEST_CASE("a target is read from an alias or with features in any order and case") {
  CHECK(target_named("Fiji").id() == "gfx803");
  CHECK(target_named("GFX90A:xnack-:sramecc+").id() == "gfx90a:sramecc+:xnack-");
  CHECK(target_named("gfx11-generic").wave_size == 32);
}

TEST_CASE("a wrong target is refused by name") {
  CHECK(refusal("gfx9422") == "unknown target 'gfx9422'; did you mean 'gfx942'?");
  CHECK(refusal("sm_90") == "unknown target 'sm_90'; 'gfxasm targets' lists the known ones");
  CHECK(refusal("gfx1100:xnack+") == "gfx1100 has no 'xnack' feature");
  CHECK(refusal("gfx90a:xnack") == "target feature 'xnack' needs a sign: 'xnack+' or 'xnack-'");
  CHECK(refusal("gfx90a:xnack+:xnack-") == "target feature 'xnack' is given twice");
}

TEST_CASE("a wave size that the chip lacks is refused") {
  CHECK(isa::with_wave_size(target_named("gfx1250"), 64).error().message == "gfx1250 has no wave64: it is wave32 only");
  CHECK(isa::with_wave_size(target_named("gfx900"), 32).error().message == "gfx900 has no wave32: it is wave64 only");
  CHECK(target_named("gfx1030", 64).wave_size == 64);
}

TEST_CASE("a set of chips is named by whole generations where it can be") {
  std::vector<const isa::Chip*> set{isa::find_chip("gfx942")};
  for (const isa::Chip& chip : isa::chips()) {
    if (chip.generation == isa::Generation::Gfx8 || chip.architecture == "RDNA2") set.push_back(&chip);
  }
  CHECK(isa::summary_of(set) == "gfx8, gfx942 and gfx103x");
}

}  // namespace gfxasm::test::isa_target
