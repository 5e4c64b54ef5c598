#pragma once

#include <concepts>
#include <functional>

#include <circlet/cascade_network.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/detail/visitor_calls.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/two_mode.hpp>
#include <circlet/visitor.hpp>

namespace circlet {

/// The `run_limits` of `cluster` hold for the whole call, unless `induce` sets its own.
struct detect_options {
    induce_options induce{};
    cluster_options cluster{};
};

struct cascade_detect_options {
    cascade_options induce{};
    cluster_options cluster{};
};

namespace detail {

template <class Evidence, class InduceOptions, class Prepare = std::identity>
cluster_result search_evidence(const Evidence& evidence, const InduceOptions& induce,
                               const cluster_options& cluster, const event_handlers& handlers,
                               Prepare prepare = {}) {
    if constexpr (std::same_as<Evidence, circle_set>) {
        if (cluster.objective == objective::bipartite) {
            return two_mode_communities(evidence, cluster, induce, handlers);
        }
    }
    return find_communities(
        prepare(induce_network(evidence, with_limits(induce, limits_of(cluster)))), cluster,
        handlers);
}

template <class Evidence, class InduceOptions, class Visitor, class Prepare = std::identity>
cluster_result detect(const Evidence& evidence, const InduceOptions& induce,
                      const cluster_options& cluster, Visitor& visitor, Prepare prepare = {}) {
    return visit_members(visitor, evidence, evidence.member_count(),
                         [&](const event_handlers& handlers) {
                             return search_evidence(evidence, induce, cluster, handlers, prepare);
                         });
}

}  // namespace detail

/// The whole method of Lamba and Narayanam (2013): weigh each pair of members by the circles that
/// they share, and cluster the graph that results, here without ever building it. The result is by
/// member index, and is that of `circlet detect` with the same options. With the bipartite
/// objective it is that of `two_mode_communities`.
///
/// The visitor gets member indices in place of vertices, and `circles` in place of the graph.
template <class Visitor = default_louvain_visitor>
[[nodiscard]] cluster_result detect_communities(const circle_set& circles,
                                                const detect_options& options = {},
                                                Visitor&& visitor = {}) {
    return detail::detect(circles, options.induce, options.cluster, visitor);
}

/// The same for cascades, where a pair weighs more the closer together its members adopt.
template <class Visitor = default_louvain_visitor>
[[nodiscard]] cluster_result detect_communities(const cascade_set& cascades,
                                                const cascade_detect_options& options = {},
                                                Visitor&& visitor = {}) {
    return detail::detect(cascades, options.induce, options.cluster, visitor);
}

}  // namespace circlet
