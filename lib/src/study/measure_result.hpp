#pragma once

#include <span>

#include <circlet/cluster_options.hpp>
#include <circlet/measure.hpp>

namespace circlet::detail {

/// Measures what a search found. A constant Potts resolution means nothing to modularity.
[[nodiscard]] inline measures measure_result(const network& graph,
                                             std::span<const index_type> communities,
                                             const cluster_options& options) {
    const double resolution =
        options.objective == objective::constant_potts ? 1.0 : options.resolution;
    return measure(graph, communities, resolution, limits_of(options));
}

}  // namespace circlet::detail
