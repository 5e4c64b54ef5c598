#pragma once

#include <span>

#include <circlet/cluster_options.hpp>
#include <circlet/measure.hpp>

namespace circlet::detail {

/// Measures what a search found. Only modularity's own resolution carries over to the figure.
[[nodiscard]] inline measures measure_result(const network& graph,
                                             std::span<const index_type> communities,
                                             const cluster_options& options) {
    const double resolution = options.objective == objective::modularity ? options.resolution : 1.0;
    return measure(graph, communities, resolution, options.threads, options.stop);
}

}  // namespace circlet::detail
