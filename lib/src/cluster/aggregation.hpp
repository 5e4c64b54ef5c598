#pragma once

#include <cstddef>

#include "cluster/level_graph.hpp"

namespace circlet::detail {

struct group_numbers {
    /// These come first. Each of the others is one node with no arcs.
    std::size_t kept;
    std::size_t all;
};

/// Numbers `groups` from 0. With `drop_edgeless`, the nodes that can never join or be joined come
/// last, each alone: a graph of many small components would otherwise carry them up every level.
group_numbers number_groups(const level_graph& graph, labels& groups, bool drop_edgeless,
                            const workers& pool);

/// The graph with a node for each of the first `group_count` groups of `graph`'s nodes. Groups are
/// numbered from 0 with no gaps, and any others have no arcs. Every rank gets all of it.
[[nodiscard]] level_graph aggregate(const level_graph& graph, const labels& groups,
                                    std::size_t group_count, std::size_t max_bytes,
                                    const workers& pool);

}  // namespace circlet::detail
