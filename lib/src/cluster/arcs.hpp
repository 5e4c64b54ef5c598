#pragma once

// Weights are integers, so that the order of a sum cannot matter. Across the graph they need 64
// bits, but a row keeps only the top 32 of its own total, which halves the memory that moving
// reads.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <circlet/partition.hpp>

namespace circlet::detail {

using weight_sum = std::int64_t;
using row_weight = std::uint32_t;

/// Stands in for the weights of a row in which every arc weighs 1.
struct unit_weights {
    constexpr row_weight operator[](std::size_t /*arc*/) const noexcept { return 1; }
};

template <class Weights>
constexpr bool is_plain = std::is_same_v<Weights, unit_weights>;

/// A node's arcs to other nodes.
struct arcs {
    std::span<const index_type> targets{};
    /// Null when every weight is 1.
    const row_weight* weights = nullptr;
    /// An arc's `weight_sum` is its `row_weight` shifted left by this.
    unsigned shift = 0;
    /// As many targets again, from a little further on where rows lie end to end: what to prefetch.
    const index_type* upcoming = targets.data();

    template <class Weights>
    [[nodiscard]] Weights weights_as() const noexcept {
        if constexpr (is_plain<Weights>) {
            return {};
        } else {
            return weights;
        }
    }

    [[nodiscard]] weight_sum weight(std::size_t arc) const noexcept {
        return weights == nullptr ? 1 : weight_sum{weights[arc]} << shift;
    }
};

/// What one neighbour's move may be worth to a node whose `count` arcs weigh `total`. Where their
/// weights differ, it is twice the mean.
template <class Weights>
double typical_weight(std::size_t count, row_weight total) noexcept {
    return is_plain<Weights> ? 1.0 : (2.0 * total + 1) / static_cast<index_type>(count + 1);
}

inline double power_of_two(int exponent) noexcept {
    return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52U);
}

/// Narrows a row's `wide` weights, which add up to `total`, and returns the shift. No arc is lost.
inline unsigned narrow(std::span<const weight_sum> wide, weight_sum total,
                       row_weight* weights) noexcept {
    const auto shift =
        static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(total) >> 31U));
    std::transform(wide.begin(), wide.end(), weights, [shift](weight_sum weight) {
        const auto top = static_cast<row_weight>(static_cast<std::uint64_t>(weight) >> shift);
        return top + (top == 0 ? 1 : 0);
    });
    return shift;
}

}  // namespace circlet::detail
