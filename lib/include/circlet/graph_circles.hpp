#pragma once

#include <concepts>
#include <map>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/range/iterator_range_core.hpp>

#include <circlet/circle_set.hpp>
#include <circlet/detail/cluster_graph.hpp>
#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/graph_errors.hpp>
#include <circlet/detail/indexed_graph.hpp>
#include <circlet/detail/numbered_circles.hpp>
#include <circlet/detail/vertex_subset.hpp>
#include <circlet/detect_communities.hpp>

namespace circlet {

/// Circles whose members are vertices of a caller's graph, which must outlive them.
/// `bipartite_circles` and `vertex_circles` make them.
template <class Graph, class IndexMap>
class graph_circles {
public:
    using vertex = detail::vertex_t<Graph>;
    using subset = detail::vertex_subset<Graph, IndexMap>;

    graph_circles(const Graph& g, subset members, subset circles, circle_set set)
        : graph_(&g),
          members_(std::move(members)),
          circles_(std::move(circles)),
          set_(std::move(set)) {}

    [[nodiscard]] const Graph& graph() const noexcept { return *graph_; }
    /// For any function that takes a `circle_set`. Its ids and names are numbers.
    [[nodiscard]] const circle_set& set() const noexcept { return set_; }

    /// The vertex of each member of `set()`, in order of vertex index.
    [[nodiscard]] const std::vector<vertex>& members() const noexcept { return members_.list(); }
    /// The same for its circles; empty where they are no vertices.
    [[nodiscard]] const std::vector<vertex>& circles() const noexcept { return circles_.list(); }
    /// The inverses of those two, with `no_index` for any other vertex.
    [[nodiscard]] index_type member_of(const vertex& v) const { return members_.number_of(v); }
    [[nodiscard]] index_type circle_of(const vertex& v) const { return circles_.number_of(v); }

    [[nodiscard]] const detail::vertex_numbering& numbering() const noexcept {
        return members_.numbering();
    }

private:
    const Graph* graph_;
    subset members_;
    subset circles_;
    circle_set set_;
};

/// The circles of a bipartite graph: a vertex is a member if `is_member` is true for it, and else a
/// circle of its neighbours. Direction plays no part. The graph, the strengths and the index are as
/// the graph, the weights and the index of `louvain_communities`, with the same defaults. Throws
/// `input_error` for an edge between two members or two circles.
template <class Graph, class MemberMap, class StrengthMap, detail::property_map IndexMap>
[[nodiscard]] auto bipartite_circles(const Graph& g, MemberMap is_member, StrengthMap strength,
                                     IndexMap index, const run_limits& limits = {}) {
    if constexpr (detail::check_weighted_graph<Graph, StrengthMap>() &&
                  detail::check_readable_vertex_map<Graph, MemberMap>()) {
        using boost::get;
        const detail::indexed_graph checks_the_index(g, index);
        const auto member = [&](const auto& v) { return static_cast<bool>(get(is_member, v)); };
        detail::vertex_subset members(g, index, member);
        detail::vertex_subset circles(g, index, [&](const auto& v) { return !member(v); });

        detail::buffer<edge_ends> memberships;
        detail::buffer<double> strengths;
        for (const detail::edge_t<Graph> edge : boost::make_iterator_range(edges(g))) {
            auto from = source(edge, g);
            auto to = target(edge, g);
            if (member(from) == member(to)) {
                detail::throw_edge_within_mode(members.index_of(from), members.index_of(to),
                                               member(from));
            }
            strengths.push_back(detail::checked_weight(members.index_of(from), members.index_of(to),
                                                       static_cast<double>(get(strength, edge))));
            if (member(to)) std::swap(from, to);
            memberships.push_back({members.number_of(from), circles.number_of(to)});
        }
        circle_set set = detail::numbered_circles(members.list().size(), circles.list().size(),
                                                  memberships, strengths, limits);
        return graph_circles<Graph, IndexMap>(g, std::move(members), std::move(circles),
                                              std::move(set));
    } else {
        return circle_set();
    }
}

template <class Graph, class MemberMap, class StrengthMap>
[[nodiscard]] auto bipartite_circles(const Graph& g, MemberMap is_member, StrengthMap strength) {
    return circlet::bipartite_circles(g, is_member, strength, detail::default_index(g));
}

template <class Graph, class MemberMap>
[[nodiscard]] auto bipartite_circles(const Graph& g, MemberMap is_member) {
    return circlet::bipartite_circles(g, is_member, detail::default_weight(g));
}

/// The circles that the vertices of `g` carry: `circles_of` maps each to a range of keys of any
/// ordered type, such as strings or integers. Every vertex is a member, the circles are in
/// ascending order of key, and the edges play no part.
template <class Graph, class CirclesMap, detail::property_map IndexMap>
[[nodiscard]] auto vertex_circles(const Graph& g, CirclesMap circles_of, IndexMap index,
                                  const run_limits& limits = {}) {
    if constexpr (detail::check_readable_vertex_map<Graph, CirclesMap>()) {
        using boost::get;
        using key = std::ranges::range_value_t<detail::map_value_t<CirclesMap>>;
        static_assert(!std::same_as<key, char>,
                      "the map must give each vertex a range of circles; a string would be a "
                      "circle for each letter");
        detail::vertex_subset members(g, index, [](const auto&) { return true; });
        detail::vertex_subset no_vertices(g, index, [](const auto&) { return false; });

        std::map<key, index_type> first_seen;
        detail::buffer<edge_ends> memberships;
        for (index_type member = 0; member < members.list().size(); ++member) {
            for (const auto& circle : get(circles_of, members.list()[member])) {
                const auto next = static_cast<index_type>(first_seen.size());
                memberships.push_back({member, first_seen.try_emplace(circle, next).first->second});
            }
        }
        partition ranks(first_seen.size());
        index_type rank = 0;
        for (const auto& entry : first_seen) ranks[entry.second] = rank++;
        for (edge_ends& membership : memberships) membership.target = ranks[membership.target];

        circle_set set =
            detail::numbered_circles(members.list().size(), ranks.size(), memberships, {}, limits);
        return graph_circles<Graph, IndexMap>(g, std::move(members), std::move(no_vertices),
                                              std::move(set));
    } else {
        return circle_set();
    }
}

template <class Graph, class CirclesMap>
[[nodiscard]] auto vertex_circles(const Graph& g, CirclesMap circles_of) {
    return circlet::vertex_circles(g, circles_of, detail::default_index(g));
}

/// `detect_communities` by the caller's own vertices. It writes the community of each member to
/// `community`, and with the bipartite objective that of each circle that is a vertex. Other
/// entries are left alone, and all are if the call throws. The vectors of the options and the
/// result's levels are by vertex index, with `no_index` for a circle. The visitor gets the graph
/// and its members' vertices.
template <class Graph, class IndexMap, class CommunityMap, class Visitor = default_louvain_visitor>
cluster_result detect_communities(const graph_circles<Graph, IndexMap>& given,
                                  CommunityMap community, const detect_options& options = {},
                                  Visitor&& visitor = {}) {
    cluster_result found;
    if constexpr (detail::check_community_output<Graph, CommunityMap>()) {
        using vertex = detail::vertex_t<Graph>;
        const auto member_of = [&](const vertex& v) { return given.member_of(v); };
        const detail::visitor_calls<std::remove_reference_t<Visitor>, vertex, Graph> calls(
            visitor, given.graph());
        const cluster_options by_member = given.numbering().by_member(options.cluster);

        calls.initialize_vertices(given.members());
        found = detail::search_evidence(given.set(), options.induce, by_member,
                                        calls.handlers(member_of));

        std::vector<vertex> labelled = given.members();
        if (by_member.objective == objective::bipartite) {
            labelled.insert(labelled.end(), given.circles().begin(), given.circles().end());
        }
        const auto label_of = [&](const vertex& v) {
            return member_of(v) != no_index ? found.communities()[member_of(v)]
                                            : found.circle_communities[given.circle_of(v)];
        };
        detail::publish_labels(labelled, community, label_of, calls, given.members());
        for (partition& level : found.levels) level = given.numbering().by_index(std::move(level));
    }
    return found;
}

}  // namespace circlet
