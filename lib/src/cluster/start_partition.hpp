#pragma once

#include <circlet/cluster_options.hpp>

#include "cluster/level_graph.hpp"
#include "model/twin_classes.hpp"

namespace circlet::detail {

/// Where the nodes start: alone, or in connected parts of `options.initial` that are within the
/// maximum size.
[[nodiscard]] labels start_partition(const twin_classes& classes, const problem& base,
                                     const cluster_options& options, const workers& pool);

}  // namespace circlet::detail
