#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/network.hpp>

#include "cluster/engine.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// Clusters a graph, or graphs like it, many times over. A small graph cannot keep the threads
/// busy, so its runs are concurrent, on one thread each. A large graph's runs use all threads in
/// turn.
class run_pool {
public:
    run_pool(network graph, const cluster_options& options);

    /// The final partitions of a series of runs, each numbered from 0 with no gaps. Series with
    /// different seeds share no run.
    [[nodiscard]] std::vector<partition> run_series(const cluster_options& options,
                                                    std::size_t count);

    /// The first run of that series from each of `engines`, which `engine_for` made.
    [[nodiscard]] std::vector<partition> run_each(std::span<engine> engines,
                                                  const cluster_options& options) const;

    [[nodiscard]] engine engine_for(network graph) const;

private:
    /// The `nth` run of a series, as one of `count` that are to be made.
    [[nodiscard]] partition run(engine& clusterer, cluster_options options, std::size_t nth,
                                std::size_t count) const;

    network graph_;
    workers pool_;
    per_worker<engine> engines_;
};

}  // namespace circlet::detail
