#pragma once

#include <cstddef>
#include <utility>

#include <boost/graph/adjacency_iterator.hpp>
#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/property_map/property_map.hpp>

#include <circlet/compact_graph.hpp>
#include <circlet/detail/compact_iterators.hpp>
#include <circlet/partition.hpp>

/// \file
/// Makes `compact_graph` a model of VertexListGraph, EdgeListGraph, IncidenceGraph and
/// AdjacencyGraph, with `vertex_index` and `edge_weight` maps. `out_edges` shows a loop once.

namespace circlet {

using compact_index_map = boost::typed_identity_property_map<index_type>;

struct compact_weight_map {
    using key_type = compact_edge;
    using value_type = double;
    using reference = double;
    using category = boost::readable_property_map_tag;

    friend double get(compact_weight_map /*map*/, const compact_edge& edge) { return edge.weight; }
};

}  // namespace circlet

template <>
struct boost::graph_traits<circlet::compact_graph> {
    using vertex_descriptor = circlet::index_type;
    using edge_descriptor = circlet::compact_edge;

    using directed_category = undirected_tag;
    using edge_parallel_category = disallow_parallel_edge_tag;
    struct traversal_category : vertex_list_graph_tag,
                                edge_list_graph_tag,
                                incidence_graph_tag,
                                adjacency_graph_tag {};

    using vertex_iterator = counting_iterator<vertex_descriptor>;
    using edge_iterator = circlet::detail::compact_edge_iterator;
    using out_edge_iterator = circlet::detail::compact_out_edge_iterator;
    using in_edge_iterator = void;
    using adjacency_iterator =
        adjacency_iterator_generator<circlet::compact_graph, vertex_descriptor,
                                     out_edge_iterator>::type;

    using vertices_size_type = circlet::index_type;
    using edges_size_type = std::size_t;
    using degree_size_type = std::size_t;

    static constexpr vertex_descriptor null_vertex() { return circlet::no_index; }
};

template <>
struct boost::property_map<circlet::compact_graph, boost::vertex_index_t> {
    using type = circlet::compact_index_map;
    using const_type = type;
};

template <>
struct boost::property_map<circlet::compact_graph, boost::edge_weight_t> {
    using type = circlet::compact_weight_map;
    using const_type = type;
};

template <>
struct boost::graph_traits<const circlet::compact_graph> : graph_traits<circlet::compact_graph> {};

template <class Tag>
struct boost::property_map<const circlet::compact_graph, Tag>
    : property_map<circlet::compact_graph, Tag> {};

namespace circlet {

inline index_type num_vertices(const compact_graph& g) {
    return static_cast<index_type>(g.vertex_count());
}

inline auto vertices(const compact_graph& g) {
    using iterator = boost::counting_iterator<index_type>;
    return std::pair(iterator(0), iterator(num_vertices(g)));
}

inline std::size_t num_edges(const compact_graph& g) {
    return g.edge_count();
}

inline auto edges(const compact_graph& g) {
    using iterator = detail::compact_edge_iterator;
    return std::pair(iterator(g, 0), iterator(g, num_vertices(g)));
}

inline index_type source(const compact_edge& edge, const compact_graph& /*g*/) {
    return edge.source;
}

inline index_type target(const compact_edge& edge, const compact_graph& /*g*/) {
    return edge.target;
}

inline std::size_t out_degree(index_type v, const compact_graph& g) {
    return detail::compact_out_edge_iterator::end_of(g, v) - g.offsets()[v];
}

inline auto out_edges(index_type v, const compact_graph& g) {
    using iterator = detail::compact_out_edge_iterator;
    return std::pair(iterator(g, v, g.offsets()[v]), iterator(g, v, iterator::end_of(g, v)));
}

inline auto adjacent_vertices(index_type v, const compact_graph& g) {
    using iterator = boost::graph_traits<compact_graph>::adjacency_iterator;
    const auto [first, last] = out_edges(v, g);
    return std::pair(iterator(first, &g), iterator(last, &g));
}

inline compact_index_map get(boost::vertex_index_t /*tag*/, const compact_graph& /*g*/) {
    return {};
}

inline index_type get(boost::vertex_index_t /*tag*/, const compact_graph& /*g*/, index_type v) {
    return v;
}

inline compact_weight_map get(boost::edge_weight_t /*tag*/, const compact_graph& /*g*/) {
    return {};
}

inline double get(boost::edge_weight_t /*tag*/, const compact_graph& /*g*/,
                  const compact_edge& edge) {
    return edge.weight;
}

}  // namespace circlet
