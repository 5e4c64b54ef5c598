#pragma once

#include "cluster/level_graph.hpp"
#include "cluster/sweeper.hpp"

namespace circlet::detail {

/// Splits each of `communities` into groups, which the next level can then move apart.
[[nodiscard]] labels refine(const level_graph& graph, const objective_function& objective,
                            const labels& communities, sweeper& sweeps);

}  // namespace circlet::detail
