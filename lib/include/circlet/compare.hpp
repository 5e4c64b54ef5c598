#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <circlet/agreement.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/network.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// One partition, scored on both graphs. Members that it lacks are singletons.
struct compared_partition {
    partition communities;
    /// For the baseline, without the people who have no tie.
    std::size_t community_count = 0;
    double on_induced = 0.0;
    double on_original = 0.0;
    /// On the original graph's ties among the members of the induced graph.
    double on_covered = 0.0;
    /// The 95% margin of error of `on_induced`, if it is estimated.
    std::optional<double> induced_margin{};
};

/// A loop counts in modularity, but is no tie between people, and is not counted here.
struct graph_size {
    std::size_t members = 0;
    std::uint64_t edges = 0;
    /// The 95% margin of error of `edges`, if they are estimated.
    std::optional<double> edge_margin{};
};

/// The paper's experiment, with the half that it leaves out.
struct comparison {
    /// Found on the induced graph.
    compared_partition circles;
    /// Found on the original graph.
    compared_partition baseline;
    /// Every member of the induced graph, with an edge or not.
    graph_size induced;
    /// Those of them with no edge.
    std::size_t isolated = 0;
    /// The people that have a tie.
    graph_size original;
    /// The people that have a tie and are in the induced graph, and the ties among them.
    graph_size covered;
    /// Of the two partitions, over the covered people.
    circlet::agreement agreement;
};

/// Clusters both graphs, and scores both partitions on both. `induced` may come from any evidence;
/// `original` holds its members at the same indices, and any others after them.
[[nodiscard]] comparison compare(const network& induced, const network& original,
                                 const cluster_options& options = {});

}  // namespace circlet
