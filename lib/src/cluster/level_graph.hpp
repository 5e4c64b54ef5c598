#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <circlet/detail/buffer.hpp>

#include "cluster/labels.hpp"
#include "cluster/level_rows.hpp"
#include "model/circle_lists.hpp"

namespace circlet::detail {

using volume_type = std::uint32_t;
using imbalance_type = std::int32_t;

/// How far a node's weight into its own group exceeds its weight to all other groups.
struct margin {
    float excess;
    /// See `typical_weight`.
    float typical_weight;
};

/// The graph that one level of the search works on. It has no loops: they cannot change which
/// move is best, and the nodes' volumes already count them.
struct level_graph {
    std::shared_ptr<const level_rows> rows{};
    /// The weights of circles that are too large to list as arcs, which add to the rows'. Null on
    /// most graphs.
    std::shared_ptr<const circle_lists> circles{};
    /// What each node weighs in the null term: its degree, for modularity.
    buffer<double> volumes{};
    /// The volumes rounded to at least 1. Communities sum these, so no sum depends on its order.
    buffer<volume_type> rounded_volumes{};
    /// Each node's out-weight less its in-weight, in the units of the volumes, and the same
    /// rounded. Empty when direction does not count.
    buffer<double> imbalances{};
    buffer<imbalance_type> rounded_imbalances{};
    /// How many members each node holds. Empty when no size is limited.
    buffer<index_type> sizes{};
    /// Above zero for a node that holds a fixed member. Empty when none does.
    buffer<index_type> fixed{};
    /// Of the nodes that lower levels dropped: the sum of the squares of their volumes, less those
    /// of their imbalances.
    double dropped_squares = 0.0;
    /// By node of the level below, for the rows that this rank owns. Aggregation finds them at no
    /// extra cost, and they spare most visits when that level is polished.
    std::shared_ptr<const buffer<margin>> margins{};

    [[nodiscard]] std::size_t node_count() const noexcept { return volumes.size(); }
    /// The cost of one sweep, in arcs.
    [[nodiscard]] std::uint64_t work() const noexcept { return rows->cuts().total_work(); }
    [[nodiscard]] bool is_directed() const noexcept { return !imbalances.empty(); }
    [[nodiscard]] bool is_fixed(index_type node) const noexcept {
        return !fixed.empty() && fixed[node] != 0;
    }
};

/// What the search maximises, in the units of the levels' arcs and volumes.
struct objective_function {
    /// Two nodes in one community earn the weight between them, less this times the product of
    /// their volumes, plus this times that of their imbalances. For modularity it is gamma / 2m.
    double null_factor = 0.0;
    /// The sum of all degrees, 2m.
    double volume = 0.0;
    std::size_t min_size = 1;
    std::size_t max_size = no_index;
};

/// What a run starts from.
struct problem {
    level_graph graph;
    objective_function objective;
};

inline buffer<volume_type> round_volumes(const buffer<double>& volumes, const workers& pool) {
    return tabulate(volumes.size(), pool, [&](std::size_t node) {
        return static_cast<volume_type>(std::max(volumes[node] + 0.5, 1.0));
    });
}

}  // namespace circlet::detail
