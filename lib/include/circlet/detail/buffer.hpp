#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace circlet::detail {

[[nodiscard]] void* allocate_buffer(std::size_t bytes);
void free_buffer(void* memory, std::size_t bytes) noexcept;

/// Leaves new elements unset, so that the threads that fill a buffer are the first to touch its
/// pages, and asks for huge pages when the buffer is large.
template <class T>
struct buffer_allocator {
    using value_type = T;

    buffer_allocator() = default;
    template <class U>
    explicit buffer_allocator(const buffer_allocator<U>& /*other*/) noexcept {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocate_buffer(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) noexcept {
        free_buffer(memory, count * sizeof(T));
    }

    template <class U>
    void construct(U* place) {
        ::new (static_cast<void*>(place)) U;
    }

    friend bool operator==(buffer_allocator /*left*/, buffer_allocator /*right*/) { return true; }
};

/// A vector for large arrays. `buffer<int>(n)` is unset; `buffer<int>(n, 0)` is zeroed.
template <class T>
using buffer = std::vector<T, buffer_allocator<T>>;

}  // namespace circlet::detail
