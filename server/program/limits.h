// Past any of these, gfxasm stops at once and names the limit. docs/limits.md lists them for users.
#pragma once

#include <cstdint>

namespace gfxasm::limits {

constexpr std::uint64_t statements = 4'000'000;
constexpr std::uint64_t instructions = 2'000'000;
/// Those in expansions that repeat no earlier one, and so cost LLVM's full time.
constexpr std::uint64_t different_expanded_instructions = 500'000;
constexpr std::uint64_t expansions = 1'000'000;
/// Of macros, of repetitions, and of each reading of a file after its first.
constexpr std::uint64_t expanded_bytes = 96 << 20;
/// Of a call that a macro makes. Arguments that grow with each call would otherwise fill memory within a few.
constexpr std::uint64_t nested_call_bytes = 1 << 20;
constexpr std::uint64_t data_bytes = 256 << 20;
/// Of all `.ds` and `.dcb` directives, which LLVM emits one by one.
constexpr std::uint64_t block_items = 2'000'000;
/// LLVM sizes a table by the number in `.file` and its kin.
constexpr std::uint64_t table_number = 100'000;
constexpr std::uint64_t include_depth = 100;
constexpr std::uint64_t repetition_depth = 100;
constexpr std::uint64_t conditional_depth = 10'000;
/// Of parentheses and signs, and of symbols that are defined by one another.
constexpr std::uint64_t expression_depth = 5'000;
/// The definitions that working out one symbol reads. LLVM reads a definition anew each time that it is named.
constexpr std::uint64_t definitions_read = 1'000'000;
/// Also the findings of one rule.
constexpr std::uint64_t faults = 100'000;
/// Errors on which LLVM spends time in step with the size of the program or of its instruction table.
constexpr std::uint64_t slow_faults = 2'000;
constexpr std::uint64_t worker_memory_bytes = 900 << 20;

}  // namespace gfxasm::limits
