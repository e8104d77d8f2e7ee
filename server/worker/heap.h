// A tenth of a large check's time would go to page faults.
#pragma once

namespace gfxasm::worker {

/// Makes the allocator keep what is freed, and not ask the kernel for it again page by page.
void keep_freed_memory();

/// The same, and what the calling thread allocates next lies in huge pages.
void prepare_heap_for_checks();

}  // namespace gfxasm::worker
