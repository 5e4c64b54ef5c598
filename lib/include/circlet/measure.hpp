#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <circlet/network.hpp>
#include <circlet/partition.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// The margin of error of each figure that is an estimate: in 19 cases of 20, the truth is within
/// this much of it. A figure with no margin is exact.
struct measure_margins {
    std::optional<double> modularity{};
    std::optional<double> edge_count{};
    std::optional<double> total_weight{};
};

/// The figures of a network and a partition. Those of circles are estimated where exact ones would
/// take over about a second, unless `induce_options::exact` was set. That is decided by the data,
/// and an estimate is the same in every run. `isolated` is always exact.
struct measures {
    double modularity = 0.0;
    /// Each edge once, loops included.
    std::uint64_t edge_count = 0;
    double total_weight = 0.0;
    /// Members with no edge.
    std::size_t isolated = 0;
    measure_margins margins{};
};

/// Modularity is the sum over communities of W / m - resolution (K / 2m)^2, for inner weight W,
/// total degree K and total weight m. A loop adds its weight once to W and m and twice to K; with
/// no edges it is 0. Labels may be any numbers. A member labelled `no_index`, or past the end of
/// `communities`, is alone. In a directed graph the null term is K_out K_in / m^2.
[[nodiscard]] measures measure(const network& graph, std::span<const index_type> communities,
                               double resolution = 1.0, const run_limits& limits = {});

[[nodiscard]] inline double modularity(const network& graph,
                                       std::span<const index_type> communities,
                                       double resolution = 1.0, const run_limits& limits = {}) {
    return measure(graph, communities, resolution, limits).modularity;
}

}  // namespace circlet
