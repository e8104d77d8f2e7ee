// Known-good assembly: what clang and llc 22 make of the sources in tests/oracle/kernels/.
#pragma once

#include <string>
#include <vector>

#include "isa/target.h"

namespace gfxasm::test {

struct CompiledKernel {
  /// The source's name, such as "memory.cl".
  std::string name;
  std::string assembly;
};

/// Each source that `target` can run. They are compiled once in a run of the tests. Throws if a compiler fails.
const std::vector<CompiledKernel>& compiled_kernels(const isa::Target& target);

}  // namespace gfxasm::test
