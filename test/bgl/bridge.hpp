#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <boost/graph/adjacency_list.hpp>

#include "support/plain_graph.hpp"

namespace circlet::test {

using pair_list = std::vector<std::pair<std::size_t, std::size_t>>;
using label_list = std::vector<std::size_t>;

template <class Weight, class Edges = boost::vecS>
using graph_of = boost::adjacency_list<Edges, boost::vecS, boost::undirectedS, boost::no_property,
                                       boost::property<boost::edge_weight_t, Weight>>;

/// The bridge: the triangles {0, 1, 2} and {3, 4, 5}, joined by the edge 2-3.
inline const pair_list bridge_edges{{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}, {4, 5}, {3, 5}};
inline const label_list bridge_triangles{0, 0, 0, 1, 1, 1};
inline constexpr double bridge_modularity = 5.0 / 14;

inline const boost::static_property_map<int> unit_weight(1);

template <class Graph, class Weight>
Graph make_graph(std::size_t vertex_count, const pair_list& pairs, Weight weight) {
    Graph g(vertex_count);
    for (const auto& [u, v] : pairs) add_edge(u, v, weight, g);
    return g;
}

template <class Weight = double>
graph_of<Weight> make_bridge(Weight weight = 1) {
    return make_graph<graph_of<Weight>>(6, bridge_edges, weight);
}

/// Groups of 20 vertices with most of their edges inside.
inline plain_graph planted_groups(index_type groups, std::uint64_t seed) {
    return planted_graph(seed, 20 * groups, groups, 4, 0.2, true);
}

template <class Direction>
using digraph_of = boost::adjacency_list<boost::vecS, boost::vecS, Direction, boost::no_property,
                                         boost::property<boost::edge_weight_t, double>>;

template <class Graph = graph_of<double>>
Graph make_graph(const plain_graph& plain) {
    Graph g(plain.vertex_count);
    for (std::size_t edge = 0; edge < plain.ends.size(); ++edge) {
        add_edge(plain.ends[edge].source, plain.ends[edge].target, plain.weights[edge], g);
    }
    return g;
}

inline partition narrowed(const label_list& labels) {
    return {labels.begin(), labels.end()};
}

template <class Graph, class Values>
auto map_over(const Graph& g, Values& values) {
    return boost::make_iterator_property_map(values.begin(), get(boost::vertex_index, g));
}

}  // namespace circlet::test
