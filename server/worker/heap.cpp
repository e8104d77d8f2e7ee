#include "worker/heap.h"

#include <malloc.h>

#include <array>
#include <memory>

#include "worker/wire.h"

namespace gfxasm::worker {
namespace {

/// The most that glibc lets come from its heap at once.
constexpr int largest_block_bytes = 32 << 20;

}  // namespace

void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, largest_block_bytes);
  mallopt(M_TRIM_THRESHOLD, 2 * largest_block_bytes);
}

void return_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
}

void prepare_heap_for_checks() {
  constexpr size_t block_bytes = largest_block_bytes - (4 << 20);
  keep_freed_memory();
  // The blocks are never touched, so they cost nothing. The advice stays with their addresses.
  const std::array blocks{std::make_unique_for_overwrite<std::array<char, block_bytes>>(),
                          std::make_unique_for_overwrite<std::array<char, block_bytes>>()};
  prefer_huge_pages(blocks[0].get(), block_bytes);
  prefer_huge_pages(blocks[1].get(), block_bytes);
}

}  // namespace gfxasm::worker
