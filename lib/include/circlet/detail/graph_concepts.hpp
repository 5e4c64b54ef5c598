#pragma once

#include <concepts>
#include <type_traits>

#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/property_map/property_map.hpp>

/// \file
/// What the templates ask of their arguments. Each check returns whether it held, so that a misuse
/// is reported in one sentence and the body that would bury it in errors is never instantiated.

namespace circlet::detail {

template <class Graph>
using vertex_t = typename boost::graph_traits<Graph>::vertex_descriptor;
template <class Graph>
using edge_t = typename boost::graph_traits<Graph>::edge_descriptor;
template <class Map>
using map_value_t = std::remove_cv_t<typename boost::property_traits<Map>::value_type>;

template <class Map>
concept property_map = requires {
    typename boost::property_traits<Map>::category;
};

/// A map with no key type, such as `static_property_map`, takes any key.
template <class Map, class Key>
concept map_of = property_map<Map> &&
    (std::is_void_v<typename boost::property_traits<Map>::key_type> ||
     std::convertible_to<Key, typename boost::property_traits<Map>::key_type>);

template <class Map, class Key>
concept readable_map_of =
    map_of<Map, Key> && std::derived_from<typename boost::property_traits<Map>::category,
                                          boost::readable_property_map_tag>;

/// A map over constant values calls itself writable, so its reference type is checked too.
template <class Map, class Key>
concept writable_map_of =
    map_of<Map, Key> && std::derived_from<typename boost::property_traits<Map>::category,
                                          boost::writable_property_map_tag> &&
    !std::is_const_v<std::remove_reference_t<typename boost::property_traits<Map>::reference>>;

template <class Map, class Graph>
concept weight_map_of =
    readable_map_of<Map, edge_t<Graph>> && std::constructible_from<double, map_value_t<Map>>;

/// What the algorithms use of the Boost.Graph concepts of these names.
template <class Graph>
concept vertex_list_graph = requires(const Graph& g) {
    vertices(g).first;
    num_vertices(g);
};

template <class Graph>
concept edge_list_graph = requires(const Graph& g) {
    num_edges(g);
    source(*edges(g).first, g);
    target(*edges(g).first, g);
};

template <class Graph>
concept directed_graph =
    std::derived_from<typename boost::graph_traits<Graph>::directed_category, boost::directed_tag>;

template <class Graph>
consteval bool check_vertex_list() {
    static_assert(vertex_list_graph<Graph>,
                  "the graph must be a VertexListGraph, with vertices(g) and num_vertices(g)");
    return vertex_list_graph<Graph>;
}

template <class Graph, class WeightMap>
consteval bool check_weighted_graph() {
    if constexpr (!check_vertex_list<Graph>()) {
        return false;
    } else if constexpr (!edge_list_graph<Graph>) {
        static_assert(
            edge_list_graph<Graph>,
            "the graph must be an EdgeListGraph, with edges(g), num_edges(g), source and target");
        return false;
    } else {
        constexpr bool weighs = weight_map_of<WeightMap, Graph>;
        static_assert(weighs,
                      "the weight map must be a readable property map from edges to numbers");
        return weighs;
    }
}

template <class Graph, class Map>
consteval bool check_readable_vertex_map() {
    if constexpr (check_vertex_list<Graph>()) {
        constexpr bool readable = readable_map_of<Map, vertex_t<Graph>>;
        static_assert(readable, "this argument must be a readable property map over the vertices");
        return readable;
    }
    return false;
}

template <class Graph, class CommunityMap>
consteval bool check_community_output() {
    if constexpr (check_vertex_list<Graph>()) {
        constexpr bool writable = writable_map_of<CommunityMap, vertex_t<Graph>>;
        static_assert(writable,
                      "the community map must be a writable property map over the vertices: wrap a "
                      "vector in boost::make_iterator_property_map");
        return writable;
    }
    return false;
}

/// An `adjacency_list` that keeps its vertices in a list or a set, with no index among their
/// properties. Asking it for one would fail deep inside Boost.Graph.
template <class Graph>
concept lacks_vertex_index = std::same_as < vertex_t<Graph>,
void* > &&!boost::lookup_one_property<typename Graph::vertex_property_type,
                                      boost::vertex_index_t>::found;

template <class Graph>
auto default_index(const Graph& g) {
    if constexpr (!check_vertex_list<Graph>()) {
        return boost::static_property_map<int>(0);
    } else if constexpr (lacks_vertex_index<Graph>) {
        static_assert(!lacks_vertex_index<Graph>,
                      "this graph has no vertex_index property: pass an index map that numbers "
                      "its vertices from 0");
        return boost::static_property_map<int>(0);
    } else {
        return get(boost::vertex_index, g);
    }
}

template <class Properties>
inline constexpr bool lists_weight =
    boost::lookup_one_property<Properties, boost::edge_weight_t>::found;

template <class Base, class Graph>
concept other_graph = !std::same_as<Base, Graph> && edge_list_graph<Base>;

/// Whether `get(boost::edge_weight, g)` compiles. For Boost.Graph's own classes, trying it would be
/// a hard error, so their lists of properties are searched instead.
template <class Graph>
consteval bool has_interior_weight() {
    if constexpr (requires {
                      typename Graph::edge_property_type;
                      typename Graph::edge_bundled;
                  }) {
        // A compressed_sparse_row_graph calls any list of properties its bundle.
        return lists_weight<typename Graph::edge_property_type> ||
               lists_weight<typename Graph::edge_bundled>;
    } else if constexpr (requires { requires other_graph<typename Graph::graph_type, Graph>; }) {
        return has_interior_weight<std::remove_cv_t<typename Graph::graph_type>>();
    } else if constexpr (requires { requires other_graph<typename Graph::base_type, Graph>; }) {
        return has_interior_weight<std::remove_cv_t<typename Graph::base_type>>();
    } else {
        return requires(const Graph& g) {
            get(boost::edge_weight, g);
        };
    }
}

template <class Graph>
auto default_weight(const Graph& g) {
    if constexpr (has_interior_weight<Graph>()) {
        return get(boost::edge_weight, g);
    } else {
        return boost::static_property_map<int>(1);
    }
}

}  // namespace circlet::detail
