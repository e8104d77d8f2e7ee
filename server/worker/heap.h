// What each kind of process asks of the allocator.
#pragma once

namespace gfxasm::worker {

/// Makes the allocator keep what is freed, and not ask the kernel for it again page by page, which would take a tenth
/// of a large check's time.
void keep_freed_memory();

/// The same, and what the calling thread allocates next lies in huge pages.
void prepare_heap_for_checks();

/// Makes it give large blocks back at once. In the server, the heap of each thread would otherwise grow to the most
/// that it ever held.
void return_freed_memory();

}  // namespace gfxasm::worker
