#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include <boost/graph/adjacency_list.hpp>

#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/indexed_graph.hpp>
#include <circlet/detail/quotient.hpp>
#include <circlet/graph_scores.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

struct community_properties {
    std::size_t size = 0;
    /// Each edge inside the community once, loops included.
    double inner_weight = 0.0;
};

/// A vertex for each community, and an edge for each pair that any edge joins, with their total
/// weight as its `edge_weight`. It has no loops.
template <class Direction = boost::undirectedS>
using community_graph =
    boost::adjacency_list<boost::vecS, boost::vecS, Direction, community_properties,
                          boost::property<boost::edge_weight_t, double>>;

namespace detail {

template <bool Directed>
auto make_community_graph(const network& graph, std::span<const index_type> communities,
                          const run_limits& limits) {
    using direction = std::conditional_t<Directed, boost::bidirectionalS, boost::undirectedS>;
    const quotient parts = quotient_of(graph, communities, Directed, limits);
    community_graph<direction> g(parts.sizes.size());
    for (std::size_t v = 0; v < parts.sizes.size(); ++v) g[v].size = parts.sizes[v];
    parts.links.for_each_edge([&](edge_ends ends, double weight) {
        if (ends.source == ends.target) {
            g[ends.source].inner_weight = weight;
        } else {
            add_edge(ends.source, ends.target, weight, g);
        }
    });
    return g;
}

}  // namespace detail

/// The communities of `g` as a `community_graph`, which is bidirectional if `g` is directed. The
/// arguments are those of `modularity`. Vertex `c` is the label `c` if all labels are integers
/// below the number of vertices, and otherwise the vertices are in ascending order of label; each
/// vertex labelled `no_index` follows as a community of one. Time and memory are O(V + E).
template <class Graph, detail::property_map WeightMap, class CommunityMap,
          detail::property_map IndexMap>
[[nodiscard]] auto quotient_graph(const Graph& g, WeightMap weight, CommunityMap community,
                                  IndexMap index, const run_limits& limits = {}) {
    if constexpr (detail::check_weighted_graph<Graph, WeightMap>()) {
        const detail::indexed_graph indexed(g, index);
        const partition labels = detail::numbered_labels(g, community, index, indexed.numbering());
        return detail::make_community_graph<detail::directed_graph<Graph>>(
            indexed.to_network(weight, limits), labels, limits);
    } else {
        return community_graph<>();
    }
}

template <class Graph, detail::property_map WeightMap, class CommunityMap>
requires(!std::is_same_v<CommunityMap, run_limits>)
    [[nodiscard]] auto quotient_graph(const Graph& g, WeightMap weight, CommunityMap community,
                                      const run_limits& limits = {}) {
    return circlet::quotient_graph(g, weight, community, detail::default_index(g), limits);
}

template <class Graph, detail::property_map CommunityMap>
[[nodiscard]] auto quotient_graph(const Graph& g, CommunityMap community,
                                  const run_limits& limits = {}) {
    return circlet::quotient_graph(g, detail::default_weight(g), community, limits);
}

/// The same for any network, such as that of circles, without its direction. The weights are exact,
/// so it reads every row. `communities` is numbered as for `score_communities`.
[[nodiscard]] inline community_graph<> quotient_graph(const network& graph,
                                                      std::span<const index_type> communities,
                                                      const run_limits& limits = {}) {
    return detail::make_community_graph<false>(graph, communities, limits);
}

}  // namespace circlet
