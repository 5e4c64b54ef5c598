#pragma once

#include <span>

#include <circlet/cluster_options.hpp>
#include <circlet/measure.hpp>

namespace circlet::detail {

/// A constant Potts resolution means nothing to modularity.
[[nodiscard]] inline double measured_resolution(const cluster_options& options) noexcept {
    return options.objective == objective::constant_potts ? 1.0 : options.resolution;
}

/// Measures what a search found.
[[nodiscard]] inline measures measure_result(const network& graph,
                                             std::span<const index_type> communities,
                                             const cluster_options& options) {
    return measure(graph, communities, measured_resolution(options), limits_of(options));
}

}  // namespace circlet::detail
