#include <doctest/doctest.h>

#include <filesystem>

#include "fuzz/targets.h"
#include "support/paths.h"
#include "support/scratch.h"

namespace gfxasm::test::fuzz_replay {

TEST_CASE("the fuzz targets pass on their seeds and on all that they have found") {
  for (const fuzz::FuzzTarget& target : fuzz::fuzz_targets) {
    const std::string folder = source_path("tests/fuzz/inputs/" + std::string(target.name));
    CHECK(!std::filesystem::is_empty(folder));
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      INFO(entry.path().string());
      CHECK_NOTHROW(target.run(read_file(entry.path())));
    }
  }
}

}  // namespace gfxasm::test::fuzz_replay
