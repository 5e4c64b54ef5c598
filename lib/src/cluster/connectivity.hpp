#pragma once

#include "cluster/level_graph.hpp"

namespace circlet::detail {

/// Splits each community into its connected parts, except that its fixed nodes stay together.
/// A part is labelled by its first node.
[[nodiscard]] labels connected_parts(const level_graph& graph, const labels& communities,
                                     const workers& pool);

}  // namespace circlet::detail
