#include <doctest/doctest.h>

#include <set>

#include "base/strings.h"
#include "isa/target.h"
#include "support/llvm_mc.h"
#include "support/paths.h"
#include "support/process.h"

namespace gfxasm::test::oracle_targets {

TEST_CASE("the chips and their aliases and features are those of llvm-mc") {
  const std::string help = run({llvm_program("llvm-mc"), "-triple=amdgcn-amd-amdhsa", "-mcpu=help"}).errors;
  std::set<const isa::Chip*> seen;
  for (const std::string_view line : split(std::string_view(help).substr(0, help.find("Available features")), "\n")) {
    const std::string name(split(line, " ").at(0));
    // The two plain "generic" processors stand for no hardware.
    if (!line.starts_with("  ") || name.starts_with("generic")) continue;
    CAPTURE(name);
    const isa::Chip* const chip = isa::find_chip(name);
    REQUIRE(chip != nullptr);
    seen.insert(chip);
    const std::string id =
        std::string(chip->name) + (chip->has_sramecc ? ":sramecc+" : "") + (chip->has_xnack ? ":xnack+" : "");
    CHECK(target_named(id).id() == id);
    CHECK(run({llvm_program("llvm-mc"), "-triple=amdgcn-amd-amdhsa", "-mcpu=" + name, "-mattr=+xnack,+sramecc"},
              {.input = ".amdgcn_target \"amdgcn-amd-amdhsa--" + id + "\"\n"})
              .status == 0);
  }
  CHECK(seen.size() == isa::chips().size());
}

}  // namespace gfxasm::test::oracle_targets
