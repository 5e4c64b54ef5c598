#pragma once

namespace circlet::detail {

/// Asks memory for what will soon be needed. `place` need not be valid.
inline void prefetch(const void* place) noexcept {
    __builtin_prefetch(place);
    // g++ takes a function that only prefetches for one without effect, and drops the calls to it.
    asm volatile("");
}

}  // namespace circlet::detail
