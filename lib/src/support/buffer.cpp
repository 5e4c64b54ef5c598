#include <circlet/detail/buffer.hpp>

#include <sys/mman.h>

namespace circlet::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

}  // namespace

void* allocate_buffer(std::size_t bytes) {
    if (bytes < huge_page) return ::operator new(bytes);
    void* memory = ::operator new (bytes, std::align_val_t{huge_page});
#ifdef MADV_HUGEPAGE
    // Only advice: without huge pages the buffer is slower to fill, and no less right.
    ::madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void free_buffer(void* memory, std::size_t bytes) noexcept {
    if (bytes < huge_page) return ::operator delete(memory);
    ::operator delete (memory, std::align_val_t{huge_page});
}

}  // namespace circlet::detail
