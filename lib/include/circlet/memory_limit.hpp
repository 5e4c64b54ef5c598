#pragma once

#include <cstddef>
#include <utility>

#include <circlet/error.hpp>

namespace circlet {

/// A job refused for want of memory.
class memory_error : public limit_error {
public:
    memory_error(message cause, std::size_t missing_bytes)
        : limit_error(std::move(cause)), missing_bytes_(missing_bytes) {}

    /// What the refused step lacked. Later steps may need more: see `refuse_for_memory`.
    [[nodiscard]] std::size_t missing_bytes() const noexcept { return missing_bytes_; }

private:
    std::size_t missing_bytes_;
};

/// While it lives, the library's calls on this thread allocate an array only if the process's
/// resident memory then stays within `max_memory` bytes, and throw `memory_error` otherwise.
/// A `max_memory` of 0 keeps the limit that is in force, if there is one.
class memory_limit {
public:
    explicit memory_limit(std::size_t max_memory) noexcept;
    memory_limit(const memory_limit&) = delete;
    memory_limit& operator=(const memory_limit&) = delete;
    ~memory_limit();

    /// The limit on this thread, or 0. The library's threads have that of their caller.
    [[nodiscard]] static std::size_t current() noexcept;

    /// `std::malloc`, but null if `bytes` do not fit. A program whose `operator new` calls this
    /// puts all its allocations under the limit.
    [[nodiscard]] static void* allocate(std::size_t bytes) noexcept;

private:
    std::size_t previous_;
};

}  // namespace circlet
