// Past any of these, gfxasm stops at once and names the limit. docs/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace gfxasm::limits {

constexpr std::uint64_t statements = 10'000'000;
constexpr std::uint64_t instructions = 3'000'000;
constexpr std::uint64_t expansions = 1'000'000;
constexpr std::uint64_t expanded_bytes = 192 << 20;
/// Of a call that a macro makes. Arguments that grow with each call would otherwise fill memory within a few.
constexpr std::uint64_t nested_call_bytes = 1 << 20;
constexpr std::uint64_t padding_bytes = 256 << 20;
constexpr std::uint64_t include_depth = 100;
constexpr std::uint64_t faults = 200'000;
/// Errors on which LLVM spends time in step with the size of the program or of its instruction table.
constexpr std::uint64_t slow_faults = 2'000;
constexpr std::uint64_t worker_memory_bytes = 900 << 20;

}  // namespace gfxasm::limits
