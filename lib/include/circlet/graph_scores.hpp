#pragma once

#include <algorithm>
#include <concepts>
#include <span>
#include <vector>

#include <circlet/agreement.hpp>
#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/indexed_graph.hpp>
#include <circlet/scores.hpp>
#include <circlet/vertex_values.hpp>

/// \file
/// The scores of scores.hpp and agreement.hpp, on a caller's graph and property maps. The graph,
/// the weights and the index are as for `louvain_communities`, and labels are of any ordered type.
/// Where a result lists communities, entry `c` is the label `c` if all labels are integers below
/// the number of vertices; otherwise the entries are in ascending order of label.

namespace circlet {
namespace detail {

template <class Graph, class CommunityMap, class IndexMap>
partition numbered_labels(const Graph& g, CommunityMap community, IndexMap index,
                          const vertex_numbering& numbering) {
    if constexpr (check_readable_vertex_map<Graph, CommunityMap>()) {
        return numbering.by_member(read_labels(g, community, index, numbering.member_count()));
    } else {
        return {};
    }
}

}  // namespace detail

/// Conductance, triangle participation and the other scores of each community. Only the
/// modularity heeds direction.
template <class Graph, detail::property_map WeightMap, class CommunityMap,
          detail::property_map IndexMap>
[[nodiscard]] partition_scores score_communities(const Graph& g, WeightMap weight,
                                                 CommunityMap community, IndexMap index,
                                                 const score_options& options = {}) {
    if constexpr (detail::check_weighted_graph<Graph, WeightMap>()) {
        const detail::indexed_graph indexed(g, index);
        const partition labels = detail::numbered_labels(g, community, index, indexed.numbering());
        return score_communities(indexed.to_network(weight, limits_of(options)), labels, options);
    } else {
        return {};
    }
}

template <class Graph, detail::property_map WeightMap, class CommunityMap>
requires(!std::same_as<CommunityMap, score_options>) [[nodiscard]] partition_scores
    score_communities(const Graph& g, WeightMap weight, CommunityMap community,
                      const score_options& options = {}) {
    return circlet::score_communities(g, weight, community, detail::default_index(g), options);
}

template <class Graph, detail::property_map CommunityMap>
[[nodiscard]] partition_scores score_communities(const Graph& g, CommunityMap community,
                                                 const score_options& options = {}) {
    return circlet::score_communities(g, detail::default_weight(g), community, options);
}

/// NMI, AMI and ARI of two partitions of the vertices of `g`, whose edges play no part.
template <class Graph, class FirstMap, class SecondMap, class IndexMap>
[[nodiscard]] agreement measure_agreement(const Graph& g, FirstMap first, SecondMap second,
                                          IndexMap index) {
    return measure_agreement(circlet::to_partition(g, first, index),
                             circlet::to_partition(g, second, index));
}

template <class Graph, class FirstMap, class SecondMap>
[[nodiscard]] agreement measure_agreement(const Graph& g, FirstMap first, SecondMap second) {
    return circlet::measure_agreement(g, first, second, detail::default_index(g));
}

/// The best-match F1 of a partition against `groups`, a range of ranges of vertices of `g`, which
/// may overlap. A vertex listed twice in a group counts once.
template <class Graph, class CommunityMap, class Groups, class IndexMap>
[[nodiscard]] best_match best_match_f1(const Graph& g, CommunityMap community, const Groups& groups,
                                       IndexMap index) {
    const detail::indexed_graph indexed(g, index);
    std::vector<std::vector<index_type>> lists;
    for (const auto& group : groups) {
        std::vector<index_type>& members = lists.emplace_back();
        for (const auto& v : group) members.push_back(indexed.member_of(v));
        std::sort(members.begin(), members.end());
        members.erase(std::unique(members.begin(), members.end()), members.end());
    }
    const std::vector<std::span<const index_type>> views(lists.begin(), lists.end());
    return best_match_f1(detail::numbered_labels(g, community, index, indexed.numbering()), views);
}

template <class Graph, class CommunityMap, class Groups>
[[nodiscard]] best_match best_match_f1(const Graph& g, CommunityMap community,
                                       const Groups& groups) {
    return circlet::best_match_f1(g, community, groups, detail::default_index(g));
}

}  // namespace circlet
