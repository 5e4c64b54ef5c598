#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/events.hpp>
#include <circlet/measure.hpp>
#include <circlet/network.hpp>
#include <circlet/partition.hpp>

namespace circlet {

struct cluster_result {
    /// Nested partitions of the members, finest first. The last is the final partition.
    std::vector<partition> levels;
    /// With the bipartite objective, the community of each circle. One that is with no member has
    /// a number above all of theirs, and is not in `community_count`.
    partition circle_communities{};
    /// Each member who is `alone` counts as one.
    std::size_t community_count = 0;
    /// At the options' resolution (at 1 for the constant Potts model), from the exact weights.
    double modularity = 0.0;
    std::uint64_t edge_count = 0;
    /// Members with no edge.
    std::size_t isolated = 0;
    /// Communities that stayed below `min_size`.
    std::size_t undersized = 0;
    /// Whether a handler ended the run early.
    bool stopped = false;
    /// The time until the labels were final: `induce` is the first computing of rows that were not
    /// stored, and `cluster` is the rest. `score` is the time for the figures above.
    struct {
        double induce = 0.0;
        double cluster = 0.0;
        double score = 0.0;
    } seconds;
    /// Of `modularity` and `edge_count`, where they are estimates.
    measure_margins margins{};

    [[nodiscard]] const partition& communities() const { return levels.back(); }
    /// The members who share their community with nobody.
    [[nodiscard]] std::size_t alone() const;
};

/// Clusters `graph`. Every community is connected, and the same graph, options and seed give the
/// same result for any threads and memory. All the other entry points call this one.
[[nodiscard]] cluster_result find_communities(const network& graph,
                                              const cluster_options& options = {},
                                              const event_handlers& handlers = {});

}  // namespace circlet
