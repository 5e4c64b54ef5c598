#pragma once

#include <cstddef>
#include <utility>

#include <circlet/cluster_options.hpp>

#include "cluster/engine.hpp"
#include "core/random.hpp"

namespace circlet::detail {

/// The final partition of one of a series of runs. Series with different seeds share no run.
[[nodiscard]] inline partition nth_run(engine& clusterer, cluster_options options,
                                       std::size_t nth) {
    options.seed = scramble(options.seed) + nth;
    options.keep_levels = false;
    return std::move(clusterer.run(options).levels.back());
}

}  // namespace circlet::detail
