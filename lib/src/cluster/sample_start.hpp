#pragma once

#include "cluster/level_graph.hpp"
#include "cluster/multilevel.hpp"

namespace circlet::detail {

/// A start for a level with tallies on which most nodes are alone in `start`; any other `start` is
/// returned as it is. Only free nodes that are alone are placed.
[[nodiscard]] labels start_from_sample(const level_graph& graph, labels start,
                                       multilevel_search& search, bool try_several = true);

}  // namespace circlet::detail
