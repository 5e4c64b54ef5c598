// The program's heap. Its `operator new` puts every allocation, not only the library's arrays,
// under the `memory_limit` of the job.

#include "frame/heap.hpp"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <new>

#include <circlet/memory_limit.hpp>

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    return circlet::memory_limit::allocate(std::max<std::size_t>(bytes, 1));
}

void* operator new(std::size_t bytes) {
    void* const memory = operator new(bytes, std::nothrow);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}

namespace circlet::app {

void tune_heap([[maybe_unused]] std::size_t max_memory) noexcept {
#ifdef __GLIBC__
    // NOLINTBEGIN(concurrency-mt-unsafe): no thread has started
    constexpr std::size_t kibibyte = 1024;
    // Larger blocks go back to the system, or their holes would raise the peak.
    constexpr std::size_t largest_kept = 4096 * kibibyte;
    const std::size_t kept =
        max_memory == 0 ? largest_kept : std::clamp(max_memory / 512, 64 * kibibyte, largest_kept);
    ::mallopt(M_MMAP_THRESHOLD, static_cast<int>(kept));
    ::mallopt(M_TRIM_THRESHOLD, static_cast<int>(kept * (max_memory == 0 ? 64 : 4)));
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

}  // namespace circlet::app
