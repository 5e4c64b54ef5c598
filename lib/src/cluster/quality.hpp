#pragma once

#include "cluster/level_graph.hpp"

namespace circlet::detail {

/// The objective over the total weight: modularity, by default. It is the same on every level.
[[nodiscard]] double quality(const level_graph& graph, const labels& communities,
                             const objective_function& objective, const workers& pool);

}  // namespace circlet::detail
