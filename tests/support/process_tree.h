#pragma once

#include <cstdint>
#include <vector>

namespace gfxasm::test {

/// The processes whose parent is `process`.
std::vector<int> children_of(int process);

/// The most resident memory that a running process has had; 0 if it has ended.
std::uint64_t peak_memory_bytes(int process);

}  // namespace gfxasm::test
