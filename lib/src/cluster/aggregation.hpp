#pragma once

#include <cstddef>

#include "cluster/level_graph.hpp"

namespace circlet::detail {

/// The graph with a node for each group of `graph`'s nodes. Groups are numbered from 0 with no
/// gaps. Every rank gets all of it.
[[nodiscard]] level_graph aggregate(const level_graph& graph, const labels& groups,
                                    std::size_t group_count, std::size_t max_bytes,
                                    const workers& pool);

}  // namespace circlet::detail
