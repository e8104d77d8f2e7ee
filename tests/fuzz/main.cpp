// libFuzzer's way in. GFXASM_FUZZ_TARGET names the target.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "fuzz/targets.h"
#include "lint/registry.h"

// Suppressions ask the rules for their ids alone, and the real ones would bring three more layers into this build.
std::span<const gfxasm::Rule* const> gfxasm::all_rules() {
  static const Rule first{.id = "missing-wait"};
  static const Rule second{.id = "undefined-symbol"};
  static const std::array rules{&first, &second};
  return rules;
}

namespace gfxasm::fuzz {
namespace {

const FuzzTarget& chosen_target() {
  const char* const name = std::getenv("GFXASM_FUZZ_TARGET");
  const auto found = std::ranges::find(fuzz_targets, name == nullptr ? "" : name, &FuzzTarget::name);
  if (found != fuzz_targets.end()) return *found;
  std::fputs("GFXASM_FUZZ_TARGET names no target; run ./dev fuzz\n", stderr);
  std::_Exit(2);
}

}  // namespace
}  // namespace gfxasm::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  static const gfxasm::fuzz::FuzzTarget& target = gfxasm::fuzz::chosen_target();
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
