#pragma once

#include <type_traits>

#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/indexed_graph.hpp>
#include <circlet/measure.hpp>
#include <circlet/run_limits.hpp>
#include <circlet/vertex_values.hpp>

namespace circlet {

/// The modularity of any partition of `g`: the sum over communities of W / m - resolution (K /
/// 2m)^2, for inner weight W, total degree K and total weight m, in double whatever the weight
/// type. A loop adds its weight once to W and m, and twice to K. With no edges it is 0. In a
/// directed graph, the second term is resolution K_out K_in / m^2.
///
/// The graph, the weights and the index are as for `louvain_communities`. Labels may be of any
/// ordered type; a vertex labelled `no_index` is alone. Time and memory are O(V + E).
template <class Graph, detail::property_map WeightMap, class CommunityMap,
          detail::property_map IndexMap>
[[nodiscard]] double modularity(const Graph& g, WeightMap weight, CommunityMap community,
                                IndexMap index, double resolution = 1.0,
                                const run_limits& limits = {}) {
    if constexpr (detail::check_weighted_graph<Graph, WeightMap>()) {
        const detail::indexed_graph indexed(g, index);
        const partition labels =
            indexed.numbering().by_member(circlet::to_partition(g, community, index));
        return measure(indexed.to_network(weight, limits), labels, resolution, limits).modularity;
    } else {
        return 0.0;
    }
}

/// The same, with `get(boost::vertex_index, g)` as the index map.
template <class Graph, detail::property_map WeightMap, class CommunityMap>
requires(!std::is_arithmetic_v<CommunityMap>)
    [[nodiscard]] double modularity(const Graph& g, WeightMap weight, CommunityMap community,
                                    double resolution = 1.0, const run_limits& limits = {}) {
    return circlet::modularity(g, weight, community, detail::default_index(g), resolution, limits);
}

/// The same, with `get(boost::edge_weight, g)` if `g` has that property, and else a weight of 1.
template <class Graph, detail::property_map CommunityMap>
[[nodiscard]] double modularity(const Graph& g, CommunityMap community, double resolution = 1.0,
                                const run_limits& limits = {}) {
    return circlet::modularity(g, detail::default_weight(g), community, resolution, limits);
}

}  // namespace circlet
