#pragma once

#include <functional>

#include <boost/range/irange.hpp>

#include <circlet/cascade_network.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/detail/visitor_calls.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/induce_network.hpp>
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

template <class Evidence, class InduceOptions, class Visitor, class Prepare = std::identity>
cluster_result detect(const Evidence& evidence, InduceOptions induce,
                      const cluster_options& cluster, Visitor& visitor, Prepare prepare = {}) {
    induce = with_limits(induce, limits_of(cluster));
    const auto members = boost::irange(static_cast<index_type>(evidence.member_count()));
    const auto member_of = [](index_type member) { return member; };
    const visitor_calls<Visitor, index_type, Evidence> calls(visitor, evidence);

    calls.initialize_vertices(members);
    cluster_result found = find_communities(prepare(induce_network(evidence, induce)), cluster,
                                            calls.handlers(member_of));
    calls.finish_vertices(members);
    return found;
}

}  // namespace detail

/// The whole method of Lamba and Narayanam (2013): weigh each pair of members by the circles that
/// they share, and cluster the graph that results, here without ever building it. The result is by
/// member index, and is that of `circlet detect` with the same options.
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
