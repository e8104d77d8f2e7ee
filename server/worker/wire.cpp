#include "worker/wire.h"

#include <sys/mman.h>

#include <memory>

namespace gfxasm::worker {

void prefer_huge_pages(void* data, size_t size_bytes) {
  constexpr size_t huge_page_bytes = 2 << 20;
  if (std::align(huge_page_bytes, huge_page_bytes, data, size_bytes) != nullptr)
    madvise(data, size_bytes - size_bytes % huge_page_bytes, MADV_HUGEPAGE);
}

}  // namespace gfxasm::worker
