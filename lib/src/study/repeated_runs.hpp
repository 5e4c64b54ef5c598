#pragma once

// What the studies that cluster one network many times have in common.

#include <cstddef>
#include <utility>

#include <circlet/find_communities.hpp>

#include "cluster/engine.hpp"
#include "cluster/start.hpp"
#include "core/random.hpp"

namespace circlet::detail {

/// The final partition of one of a series of runs. Series with different seeds share no run.
[[nodiscard]] inline partition nth_run(engine& clusterer, cluster_options options,
                                       std::size_t nth) {
    options.seed = scramble(options.seed) + nth;
    options.keep_levels = false;
    return std::move(clusterer.run(options).levels.back());
}

/// One more run, from `start`, which gives the result every guarantee of `find_communities`. It is
/// numbered as if it had started where `options` say.
[[nodiscard]] inline cluster_result finish_from(partition start, const network& graph,
                                                const cluster_options& options) {
    cluster_options resumed = options;
    resumed.initial = std::move(start);
    resumed.effort = effort::fast;
    cluster_result result = find_communities(graph, resumed);
    result.levels.back() = number_by_size(result.communities());
    keep_initial_numbers(result.levels.back(), options);
    return result;
}

}  // namespace circlet::detail
