#pragma once

#include <cstddef>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/network.hpp>

namespace circlet {

struct consensus_result {
    cluster_result result;
    /// By member, from 0 to 1: how often the runs put the member with another member of their
    /// community, as a mean over those. For someone alone, how often the runs leave them alone.
    std::vector<double> firmness;
    /// By member, from 0 to 1: the Jaccard similarity of their community to the closest one of a
    /// run, as a mean over the runs.
    std::vector<double> stability;
};

/// Clusters `graph` with `runs` seeds drawn from `options.seed`, and returns the communities that
/// the runs agree on. They are connected, and honour `options` as those of `find_communities` do.
/// Each run is kept, at 4 bytes a member.
[[nodiscard]] consensus_result find_consensus(const network& graph,
                                              const cluster_options& options = {},
                                              std::size_t runs = 16);

}  // namespace circlet
