// A memory limit is kept by measuring, not by estimating. An allocation under a limit is compared
// with the process's resident memory, and its pages are written at once, so that the next
// comparison sees them. That also counts whatever the C libraries, the stacks and the heap's holes
// hold.

#include "support/memory.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <utility>

#include "support/compose.hpp"
#include "support/system.hpp"

namespace circlet {
namespace {

using detail::mebibyte;

/// For what becomes resident between two measurements: code, stacks and C libraries' buffers.
constexpr std::size_t margin_bytes = 2 * mebibyte;
constexpr std::size_t smallest_page = 4096;

thread_local std::size_t limit_in_force = 0;
/// What this thread may allocate before it measures again, since a measurement is a system call.
thread_local std::size_t unmeasured_bytes = 0;

/// Held from a measurement until its pages are written, so that two threads cannot count on the
/// same room.
std::mutex allocating;
/// Held while a claim is measured and counted, for the same reason.
std::mutex claiming;
std::atomic<std::size_t> claimed_bytes = 0;

std::size_t held_bytes() noexcept {
    return detail::memory_in_use().resident + margin_bytes;
}

void* make_resident(void* memory, std::size_t bytes) noexcept {
    if (memory == nullptr || bytes < smallest_page) return memory;
    volatile char* const first = static_cast<char*>(memory);
    for (std::size_t offset = 0; offset < bytes; offset += smallest_page) first[offset] = 0;
    return memory;
}

}  // namespace

memory_limit::memory_limit(std::size_t max_memory) noexcept : previous_(limit_in_force) {
    if (max_memory == 0 || (previous_ != 0 && previous_ <= max_memory)) return;
    limit_in_force = max_memory;
    unmeasured_bytes = 0;
}

memory_limit::~memory_limit() {
    limit_in_force = previous_;
}

std::size_t memory_limit::current() noexcept {
    return limit_in_force;
}

void* memory_limit::allocate(std::size_t bytes) noexcept {
    const auto from_heap = [bytes] { return std::malloc(bytes); };
    // An exception from a destructor would end the process, and unwinding only frees memory.
    if (limit_in_force == 0 || std::uncaught_exceptions() > 0) return from_heap();
    return detail::allocate_within_limit(bytes, from_heap).memory;
}

namespace detail {

allocation allocate_within_limit(std::size_t bytes, function_ref<void*()> allocate) noexcept {
    if (limit_in_force == 0) return {allocate()};
    // `allocate` may come back here, through the program's `operator new`.
    const auto allocate_once = [&] {
        const std::size_t limit = std::exchange(limit_in_force, 0);
        void* const memory = make_resident(allocate(), bytes);
        limit_in_force = limit;
        return memory;
    };
    if (bytes <= unmeasured_bytes) {
        unmeasured_bytes -= bytes;
        return {allocate_once()};
    }
    const std::scoped_lock alone(allocating);
    const std::size_t held = held_bytes();
    const std::size_t room = left_of(limit_in_force, held);
    if (bytes > room) {
        // Leave room to build the error message.
        unmeasured_bytes = smallest_page;
        return {nullptr, bytes - room + (held - std::min(held, limit_in_force))};
    }
    // Only a small part of the room, since every thread gets such an allowance.
    unmeasured_bytes = std::clamp((room - bytes) / 256, 4 * smallest_page, mebibyte);
    return {allocate_once()};
}

std::size_t spare_memory(std::size_t max_memory) {
    const memory_limit limit(max_memory);
    if (limit_in_force != 0) return left_of(limit_in_force, held_bytes() + claimed_bytes);
    return left_of(free_memory(), claimed_bytes) / 5 * 3;
}

void require_spare_memory(std::string_view job, std::size_t bytes, std::size_t max_memory) {
    if (bytes < mebibyte) return;
    const std::size_t spare = spare_memory(max_memory);
    if (bytes > spare) throw_short_of_memory(job, bytes - spare);
}

void throw_short_of_memory(std::string_view job, std::size_t missing_bytes) {
    throw memory_error(compose("{} needs at least {} MiB more memory than is allowed; raise {}",
                               job, missing_bytes / mebibyte + 1, setting{"max_memory"}),
                       missing_bytes);
}

std::size_t batch_size(std::size_t usual, std::size_t bytes_each) noexcept {
    if (limit_in_force == 0) return usual;
    return std::clamp<std::size_t>(limit_in_force / 16 / bytes_each, 1, usual);
}

memory_claim::memory_claim(std::size_t wanted_bytes) : bytes_(wanted_bytes) {
    const std::scoped_lock alone(claiming);
    // Asking the system what is free takes longer than filling a small store does.
    if (limit_in_force != 0 || wanted_bytes > 16 * mebibyte) {
        bytes_ = std::min(wanted_bytes, spare_memory(0));
    }
    claimed_bytes += bytes_;
}

memory_claim::~memory_claim() {
    claimed_bytes -= bytes_;
}

void memory_claim::spend(function_ref<void()> resize) {
    const memory_limit restored_on_leaving(0);
    limit_in_force = 0;
    resize();
}

}  // namespace detail
}  // namespace circlet
