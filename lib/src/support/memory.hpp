#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include <circlet/detail/buffer.hpp>
#include <circlet/detail/function_ref.hpp>
#include <circlet/memory_limit.hpp>

namespace circlet::detail {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// The bytes that the process may still take before it holds `max_memory`, less those that any
/// `memory_claim` has. For a `max_memory` of 0, the `memory_limit` in force counts, or else a safe
/// share of what the system leaves the process.
[[nodiscard]] std::size_t spare_memory(std::size_t max_memory);

/// Throws `memory_error` unless that many `bytes` can be spared. Under a mebibyte always can.
void require_spare_memory(std::string_view job, std::size_t bytes, std::size_t max_memory);

[[noreturn]] void throw_short_of_memory(std::string_view job, std::size_t missing_bytes);

/// How many items of `bytes_each` to work on at a time: `usual`, or under a `memory_limit` as many
/// as take a sixteenth of it, but at least one.
[[nodiscard]] std::size_t batch_size(std::size_t usual, std::size_t bytes_each) noexcept;

struct allocation {
    void* memory = nullptr;
    /// Above 0 if the allocation was refused.
    std::size_t missing_bytes = 0;
};

/// Calls `allocate`, which gives `bytes` or null, if they fit the `memory_limit` in force.
[[nodiscard]] allocation allocate_within_limit(std::size_t bytes,
                                               function_ref<void*()> allocate) noexcept;

/// Sets memory aside for a store that is about to be filled, and may be filled only in part. Pages
/// count as resident only once they are written, so until then other calls would see them as free.
class memory_claim {
public:
    /// Claims `wanted_bytes`, or fewer if other calls have taken the memory in the meantime.
    explicit memory_claim(std::size_t wanted_bytes);
    memory_claim(const memory_claim&) = delete;
    memory_claim& operator=(const memory_claim&) = delete;
    ~memory_claim();

    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

    /// Calls `resize`, whose buffers come out of the claim: they take no page until it is written.
    static void spend(function_ref<void()> resize);

private:
    std::size_t bytes_;
};

/// For the whole of a new `buffer` that may stay nearly empty. Clearing one huge page can take a
/// fifth of the time that a small graph does, so its start gets small pages.
void expect_little_use(std::span<std::byte> unwritten) noexcept;

}  // namespace circlet::detail
