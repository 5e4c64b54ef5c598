#include "support/wide_vectors.hpp"

#include <cstdlib>

namespace circlet::detail {

#ifdef CIRCLET_WIDE_VECTORS

bool has_wide_vectors() noexcept {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the library never changes the environment
    static const bool portable = std::getenv("CIRCLET_PORTABLE") != nullptr;
    return !portable && __builtin_cpu_supports("avx2");
}

void clear_vector_registers() noexcept {
    if (__builtin_cpu_supports("avx")) asm volatile("vzeroupper");
}

#else

bool has_wide_vectors() noexcept {
    return false;
}

void clear_vector_registers() noexcept {}

#endif

}  // namespace circlet::detail
