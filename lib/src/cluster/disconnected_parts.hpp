#pragma once

#include "cluster/level_graph.hpp"

namespace circlet::detail {

/// Moving can cut a few nodes off from the rest of their community. Among the connected `parts` of
/// `communities`, this lets each but the heaviest of a community join a neighbouring part, whole,
/// where that gains. It reads only their rows, and parts stay connected.
[[nodiscard]] labels merge_disconnected_parts(const problem& base, const labels& communities,
                                              labels parts, const workers& pool);

}  // namespace circlet::detail
