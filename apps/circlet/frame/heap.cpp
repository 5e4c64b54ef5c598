#include "frame/heap.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

namespace circlet::app {

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread uses the heap yet.
void prepare_heap() {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    constexpr int huge_page = 2 << 20;
    constexpr int reserve = 16 * huge_page;
    // One heap for all threads, grown once and never trimmed. Larger blocks are mapped apart.
    ::mallopt(M_ARENA_MAX, 1);
    ::mallopt(M_MMAP_THRESHOLD, huge_page);
    ::mallopt(M_TOP_PAD, reserve);
    ::mallopt(M_TRIM_THRESHOLD, 2 * reserve);

    void* const old_end = ::sbrk(0);
    void* volatile const growth = std::malloc(huge_page / 2);
    std::free(growth);
    ::madvise(old_end, static_cast<char*>(::sbrk(0)) - static_cast<char*>(old_end), MADV_HUGEPAGE);
#endif
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace circlet::app
