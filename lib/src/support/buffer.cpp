// A large buffer is a mapping of its own, not a part of the program's heap. So the advice to use
// huge pages ends with the buffer, and freeing it gives its memory back to the system at once.

#include <circlet/detail/buffer.hpp>

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

#include "support/memory.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t huge_page = 2 * mebibyte;

/// A multiple of any page size.
std::size_t mapped_size(std::size_t bytes) noexcept {
    constexpr std::size_t largest_page = std::size_t{64} << 10U;
    return (bytes + largest_page - 1) / largest_page * largest_page;
}

/// Null if there is no memory. The mapping starts where a huge page can.
void* map_aligned(std::size_t bytes) noexcept {
    const std::size_t size = mapped_size(bytes);
    void* const mapping = ::mmap(nullptr, size + huge_page, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return nullptr;
    const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapping) % huge_page;
    std::byte* const memory = static_cast<std::byte*>(mapping) + before;
    if (before > 0) ::munmap(mapping, before);
    ::munmap(memory + size, huge_page - before);
#ifdef MADV_HUGEPAGE
    // Only advice: without huge pages the buffer is slower to fill, and no less right.
    ::madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}

}  // namespace

void* allocate_buffer(std::size_t bytes) {
    const auto [memory, missing_bytes] = allocate_within_limit(bytes, [bytes] {
        return bytes < huge_page ? ::operator new(bytes, std::nothrow) : map_aligned(bytes);
    });
    if (missing_bytes > 0) throw_short_of_memory("the next step", missing_bytes);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void free_buffer(void* memory, std::size_t bytes) noexcept {
    if (bytes < huge_page) return ::operator delete(memory);
    ::munmap(memory, mapped_size(bytes));
}

void expect_little_use([[maybe_unused]] std::span<std::byte> unwritten) noexcept {
#ifdef MADV_NOHUGEPAGE
    if (unwritten.size() >= huge_page) ::madvise(unwritten.data(), huge_page, MADV_NOHUGEPAGE);
#endif
}

}  // namespace circlet::detail
