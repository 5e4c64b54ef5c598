#include "frame/heap.hpp"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace circlet::app {

void keep_heap_warm() noexcept {
#ifdef __GLIBC__
    // NOLINTBEGIN(concurrency-mt-unsafe): no thread has started
    constexpr int mebibyte = 1 << 20;
    // Larger blocks go back to the system, or their holes would raise the peak.
    ::mallopt(M_MMAP_THRESHOLD, 4 * mebibyte);
    ::mallopt(M_TRIM_THRESHOLD, 256 * mebibyte);
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

}  // namespace circlet::app
