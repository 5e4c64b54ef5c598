#include "cluster/outer_arcs.hpp"

#ifdef CIRCLET_WIDE_VECTORS
#include <immintrin.h>

#include <algorithm>
#include <bit>

namespace circlet::detail {
namespace {

constexpr std::size_t lanes = arc_list::padding;
/// In arcs. Rows are read in bursts, which the processor's own prefetching does not keep up with.
constexpr std::size_t prefetch_distance = 192;

using weight_lanes [[gnu::vector_size(sizeof(__m512i))]] = row_weight;

[[CIRCLET_WIDE_VECTORS]] row_weight sum_of(weight_lanes weights) noexcept {
    row_weight sum = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) sum += weights[lane];
    return sum;
}

}  // namespace

[[CIRCLET_WIDE_VECTORS]] outer_arcs list_outer_arcs_wide(std::span<const index_type> targets,
                                                         const row_weight* weights,
                                                         const index_type* label_of, index_type own,
                                                         arc_list listed) noexcept {
    const __m512i owns = _mm512_set1_epi32(static_cast<int>(own));
    weight_lanes outside{};
    weight_lanes total{};
    std::size_t count = 0;
    for (std::size_t arc = 0; arc < targets.size(); arc += lanes) {
        __builtin_prefetch(targets.data() + arc + prefetch_distance);
        const auto live = static_cast<__mmask16>((1U << std::min(targets.size() - arc, lanes)) - 1);
        const __m512i ends = _mm512_maskz_loadu_epi32(live, targets.data() + arc);
        const __m512i found = _mm512_mask_i32gather_epi32(owns, live, ends, label_of, sizeof own);
        const __mmask16 outer = _mm512_cmpneq_epi32_mask(found, owns);
        _mm512_storeu_si512(listed.labels + count, _mm512_maskz_compress_epi32(outer, found));
        if (weights != nullptr) {
            __builtin_prefetch(weights + arc + prefetch_distance);
            const __m512i all = _mm512_maskz_loadu_epi32(live, weights + arc);
            const __m512i kept = _mm512_maskz_compress_epi32(outer, all);
            _mm512_storeu_si512(listed.weights + count, kept);
            outside += reinterpret_cast<weight_lanes>(kept);
            total += reinterpret_cast<weight_lanes>(all);
        }
        count += std::popcount(outer);
    }
    if (weights != nullptr) return {count, sum_of(outside), sum_of(total)};
    return {count, static_cast<row_weight>(count), static_cast<row_weight>(targets.size())};
}

}  // namespace circlet::detail
#endif
