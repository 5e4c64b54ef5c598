#pragma once

#include <cstddef>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/detail/visitor_calls.hpp>
#include <circlet/events.hpp>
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
///
/// `advance` is told of each run; if it stops, the consensus is of the runs so far. The other
/// handlers see the last search, which starts from what the runs agree on.
[[nodiscard]] consensus_result find_consensus(const network& graph,
                                              const cluster_options& options = {},
                                              std::size_t runs = 16,
                                              const event_handlers& handlers = {});

/// The same with a visitor, which gets member indices in place of vertices.
template <detail::visitor_type Visitor>
[[nodiscard]] consensus_result find_consensus(const network& graph, const cluster_options& options,
                                              std::size_t runs, Visitor&& visitor) {
    return detail::visit_members(visitor, graph, graph.member_count(),
                                 [&](const event_handlers& handlers) {
                                     return find_consensus(graph, options, runs, handlers);
                                 });
}

}  // namespace circlet
