#include "frame/heap.hpp"

#include <sys/mman.h>
#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <cstdlib>

namespace circlet::app {

void keep_heap_warm() noexcept {
#ifdef __GLIBC__
    // NOLINTBEGIN(concurrency-mt-unsafe): no thread has started
    constexpr int mebibyte = 1 << 20;
    ::mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
    ::mallopt(M_TRIM_THRESHOLD, 256 * mebibyte);

    // The advice outlasts the block, since the heap no longer shrinks.
    constexpr int huge_page = 2 * mebibyte;
    constexpr int first_bytes = 14 * huge_page;
    void* const first = std::aligned_alloc(huge_page, first_bytes);
    if (first != nullptr) ::madvise(first, first_bytes, MADV_HUGEPAGE);
    std::free(first);
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

}  // namespace circlet::app
