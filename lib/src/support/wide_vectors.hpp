#pragma once

// AVX2, chosen at run time. A loop that uses it gives the same result as its portable form.

#if defined(__x86_64__) && defined(__GNUC__)
#define CIRCLET_WIDE_VECTORS gnu::target("avx2,popcnt")
#endif

namespace circlet::detail {

/// False where wide vectors are absent, and when the environment variable
/// `CIRCLET_PORTABLE` is set, to anything.
[[nodiscard]] bool has_wide_vectors() noexcept;

/// Call it after a library's assembly code, which may leave the upper halves of the vector
/// registers in use. Until they are cleared, the thread's floating-point code runs at under half
/// its speed.
void clear_vector_registers() noexcept;

}  // namespace circlet::detail
