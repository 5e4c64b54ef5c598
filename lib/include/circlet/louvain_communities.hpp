#pragma once

#include <concepts>
#include <utility>

#include <circlet/cluster_options.hpp>
#include <circlet/detail/cluster_graph.hpp>
#include <circlet/detail/graph_concepts.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/visitor.hpp>

namespace circlet {

/// Louvain (Blondel et al. 2008): move each vertex to its best neighbouring community, merge each
/// community into one vertex, and repeat. Writes the community of each vertex to `community`,
/// numbered from 0, largest first. Every community is connected, and the result is the same for any
/// number of threads. If the call throws, `community` is as it was.
///
/// `g` is a VertexListGraph and EdgeListGraph. If it is directed, so is the modularity (Leicht and
/// Newman 2008), and communities are weakly connected. Weights are finite and not negative;
/// parallel edges add up. `index` gives each vertex its own number below `num_vertices(g)`, and the
/// vectors of `options` and of the result are by that number. An `options.algorithm` of `leiden` is
/// honoured, for callers who choose at run time.
///
/// Time is O(V + E) for each sweep, of which there are a few dozen; memory is O(V + E).
template <class Graph, class WeightMap, class CommunityMap, detail::property_map IndexMap,
          class Visitor = default_louvain_visitor>
cluster_result louvain_communities(const Graph& g, WeightMap weight, CommunityMap community,
                                   IndexMap index, cluster_options options = {},
                                   Visitor&& visitor = {}) {
    return detail::cluster_graph(g, weight, community, index, std::move(options), visitor);
}

/// The same, with `get(boost::vertex_index, g)` as the index map.
template <class Graph, class WeightMap, class CommunityMap, class Visitor = default_louvain_visitor>
requires(!std::same_as<CommunityMap, cluster_options>) cluster_result
    louvain_communities(const Graph& g, WeightMap weight, CommunityMap community,
                        cluster_options options = {}, Visitor&& visitor = {}) {
    return circlet::louvain_communities(g, weight, community, detail::default_index(g),
                                        std::move(options), visitor);
}

/// The same, with `get(boost::edge_weight, g)` if `g` has that property, and else a weight of 1.
template <class Graph, class CommunityMap, class Visitor = default_louvain_visitor>
cluster_result louvain_communities(const Graph& g, CommunityMap community,
                                   cluster_options options = {}, Visitor&& visitor = {}) {
    return circlet::louvain_communities(g, detail::default_weight(g), community, std::move(options),
                                        visitor);
}

}  // namespace circlet
