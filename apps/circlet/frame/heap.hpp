#pragma once

namespace circlet::app {

/// Has the heap keep what is freed, and start on huge pages. Each phase then reuses the memory of
/// the last, where it would have paid the system again for every page: a fifth of a short job.
/// It is for the whole process, so the library cannot do it.
void keep_heap_warm() noexcept;

}  // namespace circlet::app
