#include "cluster/outer_arcs.hpp"

#ifdef CIRCLET_WIDE_VECTORS
#include <immintrin.h>
#endif

#include <algorithm>
#include <array>
#include <bit>

#include "support/prefetch.hpp"

namespace circlet::detail {

// A vector takes as long for one lane as for all, so short rows are quicker without; but where most
// are long, telling which are short costs more than that. The vector loop does not prefetch labels,
// so once those outgrow the cache, only long rows keep enough loads waiting at a time.
outer_arc_list::outer_arc_list(std::size_t mean_length, std::size_t node_count,
                               bool wide) noexcept {
    constexpr std::size_t cached_labels = 1U << 19U;
    const std::size_t long_row = node_count <= cached_labels ? 12 : 32;
    if (wide) shortest_wide_row_ = mean_length >= long_row ? 0 : 3 * long_row;
}

void outer_arc_list::grow(std::size_t arcs) {
    constexpr std::size_t least_room = 1024;
    const std::size_t room = std::max(arcs + arcs / 4, least_room);
    labels_ = buffer<index_type>(room);
    weights_ = buffer<row_weight>(room);
}

#ifdef CIRCLET_WIDE_VECTORS
namespace {

constexpr std::size_t lanes = outer_arc_list::lanes;
/// In arcs. Rows are read in bursts, which the processor's own prefetching does not keep up with.
constexpr std::size_t prefetch_distance = 128;

using lane_values [[gnu::vector_size(sizeof(__m256i))]] = std::uint32_t;

/// For each set of lanes, as bits, the order that brings those to the front.
constexpr auto packing_orders = [] {
    std::array<std::uint64_t, 1U << lanes> orders{};
    for (std::size_t set = 0; set < orders.size(); ++set) {
        for (std::size_t lane = lanes; lane-- > 0;) {
            if ((set >> lane & 1U) != 0) orders[set] = orders[set] << 8U | lane;
        }
    }
    return orders;
}();

[[CIRCLET_WIDE_VECTORS]] lane_values load(const std::uint32_t* values, lane_values live) noexcept {
    return reinterpret_cast<lane_values>(_mm256_maskload_epi32(reinterpret_cast<const int*>(values),
                                                               reinterpret_cast<__m256i>(live)));
}

[[CIRCLET_WIDE_VECTORS]] void store_packed(std::uint32_t* place, lane_values values,
                                           unsigned set) noexcept {
    const __m256i order = _mm256_cvtepu8_epi32(_mm_loadu_si64(&packing_orders[set]));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(place),
                        _mm256_permutevar8x32_epi32(reinterpret_cast<__m256i>(values), order));
}

[[CIRCLET_WIDE_VECTORS]] row_weight sum_of(lane_values weights) noexcept {
    const auto both = reinterpret_cast<__m256i>(weights);
    const __m128i four =
        _mm_hadd_epi32(_mm256_castsi256_si128(both), _mm256_extracti128_si256(both, 1));
    const __m128i two = _mm_hadd_epi32(four, four);
    return _mm_cvtsi128_si32(_mm_hadd_epi32(two, two));
}

}  // namespace

[[CIRCLET_WIDE_VECTORS]] outer_arcs list_outer_arcs_wide(std::span<const index_type> targets,
                                                         const row_weight* weights,
                                                         const index_type* label_of, index_type own,
                                                         index_type* listed_labels,
                                                         row_weight* listed_weights) noexcept {
    const auto length = static_cast<index_type>(targets.size());
    lane_values outside{};
    lane_values total{};
    std::size_t count = 0;
    for (index_type arc = 0; arc < length; arc += lanes) {
        prefetch(targets.data() + arc + prefetch_distance);
        const lane_values live = lane_values{0, 1, 2, 3, 4, 5, 6, 7} < length - arc;
        const lane_values at = load(targets.data() + arc, live);
        // The gather instruction is no quicker, and on many processors much slower.
        const lane_values found{label_of[at[0]], label_of[at[1]], label_of[at[2]], label_of[at[3]],
                                label_of[at[4]], label_of[at[5]], label_of[at[6]], label_of[at[7]]};
        const lane_values outer = (found != own) & live;
        const auto set = static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<__m256>(outer)));
        store_packed(listed_labels + count, found, set);
        if (weights != nullptr) {
            prefetch(weights + arc + prefetch_distance);
            const lane_values each = load(weights + arc, live);
            store_packed(listed_weights + count, each, set);
            outside += each & outer;
            total += each;
        }
        count += std::popcount(set);
    }
    if (weights != nullptr) return {count, sum_of(outside), sum_of(total)};
    return {count, static_cast<row_weight>(count), length};
}
#endif

}  // namespace circlet::detail
