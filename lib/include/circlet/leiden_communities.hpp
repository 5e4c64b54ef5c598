#pragma once

#include <concepts>
#include <utility>

#include <circlet/cluster_options.hpp>
#include <circlet/detail/cluster_graph.hpp>
#include <circlet/detail/graph_concepts.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/visitor.hpp>

namespace circlet {

/// Leiden (Traag, Waltman and van Eck 2019): Louvain, but each community is refined into
/// smaller groups, which are merged in its place, so that a group can still move at the next level.
/// The arguments, the visitor and the guarantees are those of `louvain_communities`; in addition,
/// no merger of two communities gains.
template <class Graph, class WeightMap, class CommunityMap, detail::property_map IndexMap,
          class Visitor = default_louvain_visitor>
cluster_result leiden_communities(const Graph& g, WeightMap weight, CommunityMap community,
                                  IndexMap index, cluster_options options = {},
                                  Visitor&& visitor = {}) {
    options.algorithm = algorithm::leiden;
    return detail::cluster_graph(g, weight, community, index, std::move(options), visitor);
}

/// The same, with `get(boost::vertex_index, g)` as the index map.
template <class Graph, class WeightMap, class CommunityMap, class Visitor = default_louvain_visitor>
requires(!std::same_as<CommunityMap, cluster_options>) cluster_result
    leiden_communities(const Graph& g, WeightMap weight, CommunityMap community,
                       cluster_options options = {}, Visitor&& visitor = {}) {
    return circlet::leiden_communities(g, weight, community, detail::default_index(g),
                                       std::move(options), visitor);
}

/// The same, with `get(boost::edge_weight, g)` if `g` has that property, and else a weight of 1.
template <class Graph, class CommunityMap, class Visitor = default_louvain_visitor>
cluster_result leiden_communities(const Graph& g, CommunityMap community,
                                  cluster_options options = {}, Visitor&& visitor = {}) {
    return circlet::leiden_communities(g, detail::default_weight(g), community, std::move(options),
                                       visitor);
}

}  // namespace circlet
