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

    /// The same series, up to the run after which `go_on(runs so far)` is false. It is asked on the
    /// calling thread, so concurrent runs wait for each other.
    [[nodiscard]] std::vector<partition> run_series_while(const cluster_options& options,
                                                          std::size_t count,
                                                          function_ref<bool(std::size_t)> go_on);

    /// The first run of that series from each of `engines`, which `engine_for` made.
    [[nodiscard]] std::vector<partition> run_each(std::span<engine> engines,
                                                  const cluster_options& options) const;

    [[nodiscard]] engine engine_for(network graph) const;

private:
    /// Makes the runs of a series from `begin` to `end`.
    void fill(std::span<partition> series, std::size_t begin, std::size_t end,
              const cluster_options& options);
    /// The `nth` run of a series, as one of `count` that are to be made.
    [[nodiscard]] partition run(engine& clusterer, cluster_options options, std::size_t nth,
                                std::size_t count) const;

    network graph_;
    workers pool_;
    per_worker<engine> engines_;
};

}  // namespace circlet::detail
