#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <limits>
#include <utility>
#include <vector>

#include <boost/range/iterator_range_core.hpp>

#include <circlet/cluster_options.hpp>
#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/graph_errors.hpp>
#include <circlet/detail/indexed_graph.hpp>
#include <circlet/detail/visitor_calls.hpp>
#include <circlet/find_communities.hpp>

namespace circlet::detail {

/// Writes `label_of(v)` to the map for each vertex, or nothing if a label does not fit its type.
template <class Vertices, class CommunityMap, class LabelOf>
void write_labels(const Vertices& all, CommunityMap community, const LabelOf& label_of) {
    using boost::put;
    using label = map_value_t<CommunityMap>;
    if constexpr (std::integral<label>) {
        index_type largest = 0;
        for (const auto v : all) largest = std::max(largest, label_of(v));
        require_label_fits(largest, std::numeric_limits<label>::max());
    }
    for (const auto v : all) put(community, v, static_cast<label>(label_of(v)));
}

/// Calls `change`, and puts back what the map held for each vertex if that throws.
template <class Vertices, class Map, class Change>
void restore_on_failure(const Vertices& all, Map map, const Change& change) {
    using boost::get;
    using boost::put;
    std::vector<map_value_t<Map>> before;
    before.reserve(static_cast<std::size_t>(std::distance(all.begin(), all.end())));
    for (const auto v : all) before.push_back(get(map, v));
    try {
        change();
    } catch (...) {
        std::size_t next = 0;
        for (const auto v : all) put(map, v, static_cast<map_value_t<Map>>(before[next++]));
        throw;
    }
}

/// Writes the labels of `all`, and then tells the visitor that `finished` are done.
template <class Vertices, class CommunityMap, class LabelOf, class Calls>
void publish_labels(const Vertices& all, CommunityMap community, const LabelOf& label_of,
                    const Calls& calls, const Vertices& finished) {
    const auto publish = [&] {
        write_labels(all, community, label_of);
        calls.finish_vertices(finished);
    };
    // `finish_vertex` reads the new labels, but a call that fails must leave the old ones.
    if constexpr (Calls::has_finish_vertex &&
                  readable_map_of<CommunityMap, decltype(*all.begin())>) {
        restore_on_failure(all, community, publish);
    } else {
        publish();
    }
}

/// The body of `louvain_communities` and `leiden_communities`.
template <class Graph, class WeightMap, class CommunityMap, class IndexMap, class Visitor>
cluster_result cluster_graph(const Graph& g, WeightMap weight, CommunityMap community,
                             IndexMap index, cluster_options options, Visitor& visitor) {
    cluster_result found;
    if constexpr (check_weighted_graph<Graph, WeightMap>() &&
                  check_community_output<Graph, CommunityMap>() &&
                  check_readable_vertex_map<Graph, IndexMap>()) {
        using vertex = vertex_t<Graph>;
        const indexed_graph indexed(g, index);
        const auto all = boost::make_iterator_range(vertices(g));
        const auto member_of = [&](const vertex& v) { return indexed.member_of(v); };
        const visitor_calls<Visitor, vertex, Graph> calls(visitor, g);
        options = indexed.numbering().by_member(std::move(options));

        calls.initialize_vertices(all);
        found = find_communities(indexed.to_network(weight, limits_of(options)), options,
                                 calls.handlers(member_of));

        const auto label_of = [&](const vertex& v) { return found.communities()[member_of(v)]; };
        publish_labels(all, community, label_of, calls, all);
        for (partition& level : found.levels) {
            level = indexed.numbering().by_index(std::move(level));
        }
    }
    return found;
}

}  // namespace circlet::detail
