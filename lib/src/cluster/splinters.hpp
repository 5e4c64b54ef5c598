#pragma once

#include "cluster/level_graph.hpp"

namespace circlet::detail {

/// Moving can cut a few nodes off from their community, and they have had no chance to move since.
/// This lets each such splinter among the connected `parts` of `communities` join a neighbouring
/// part, whole, where that pays. Parts stay connected.
[[nodiscard]] labels rejoin_splinters(const level_graph& graph, const goal& target,
                                      const labels& communities, labels parts, const workers& pool);

}  // namespace circlet::detail
