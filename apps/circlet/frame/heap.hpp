#pragma once

namespace circlet::app {

/// Has the heap keep what is freed. Each phase then reuses the memory of the last, where it would
/// have paid the system again for every page. It is for the whole process, so the library cannot.
void keep_heap_warm() noexcept;

}  // namespace circlet::app
