#pragma once

// Weights are integers, so that the order of a sum cannot matter. Across the graph they need 64
// bits, but a row keeps only the top 32 of its own total, which halves the memory that moving
// reads.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <circlet/partition.hpp>

namespace circlet::detail {

using weight_sum = std::int64_t;
using row_weight = std::uint32_t;

/// Stands in for the weights of a row in which every arc weighs 1.
struct unit_weights {
    constexpr row_weight operator[](std::size_t /*arc*/) const noexcept { return 1; }
};

/// A node's arcs to other nodes.
struct arcs {
    std::span<const index_type> targets;
    /// Null when every weight is 1.
    const row_weight* weights = nullptr;
    /// An arc's `weight_sum` is its `row_weight` shifted left by this.
    unsigned shift = 0;
    /// As many targets again, from a little further on where rows lie end to end: what to prefetch.
    const index_type* upcoming = targets.data();

    /// Has `use` compiled once for weighted rows, and once for plain ones.
    template <class Use>
    auto with_weights(const Use& use) const {
        return weights == nullptr ? use(unit_weights{}) : use(weights);
    }

    [[nodiscard]] weight_sum weight(std::size_t arc) const noexcept {
        return weights == nullptr ? 1 : weight_sum{weights[arc]} << shift;
    }
};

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
