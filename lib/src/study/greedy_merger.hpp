#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <circlet/overlap.hpp>
#include <circlet/partition.hpp>

namespace circlet::detail {

struct merged_communities {
    /// By community: a label that it shares with those that it was merged with.
    partition groups;
    /// The resolution below which one more merger would gain. 0 if no two groups are linked.
    double next_resolution = 0.0;
};

/// Makes that many `mergers` of linked communities, or as many as there can be, each time the one
/// that costs the least modularity at `resolution` (Clauset, Newman and Moore 2004). `volumes` has
/// the total degree of each community of the graph.
[[nodiscard]] merged_communities merge_greedily(std::span<const community_link> links,
                                                std::vector<double> volumes, double resolution,
                                                std::size_t mergers);

}  // namespace circlet::detail
