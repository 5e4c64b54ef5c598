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

template <class Graph, class WeightMap>
consteval bool check_weighted_graph() {
    constexpr bool undirected =
        std::derived_from<typename boost::graph_traits<Graph>::directed_category,
                          boost::undirected_tag>;
    static_assert(undirected,
                  "circlet needs an undirected graph: pass circlet::as_undirected(g) to read each "
                  "arc as an edge");
    constexpr bool weighs = weight_map_of<WeightMap, Graph>;
    static_assert(weighs, "the weight map must be a readable property map from edges to numbers");
    return undirected && weighs;
}

template <class Graph, class Map>
consteval bool check_readable_vertex_map() {
    constexpr bool readable = readable_map_of<Map, vertex_t<Graph>>;
    static_assert(readable, "this argument must be a readable property map over the vertices");
    return readable;
}

template <class Graph, class CommunityMap>
consteval bool check_community_output() {
    constexpr bool writable = writable_map_of<CommunityMap, vertex_t<Graph>>;
    static_assert(writable,
                  "the community map must be a writable property map over the vertices: wrap a "
                  "vector in boost::make_iterator_property_map");
    return writable;
}

/// An `adjacency_list` that keeps its vertices in a list or a set, with no index among their
/// properties. Asking it for one would fail deep inside Boost.Graph.
template <class Graph>
concept lacks_vertex_index = std::same_as < vertex_t<Graph>,
void* > &&!boost::lookup_one_property<typename Graph::vertex_property_type,
                                      boost::vertex_index_t>::found;

template <class Graph>
auto default_index(const Graph& g) {
    if constexpr (lacks_vertex_index<Graph>) {
        static_assert(!lacks_vertex_index<Graph>,
                      "this graph has no vertex_index property: pass an index map that numbers "
                      "its vertices from 0");
        return boost::static_property_map<int>(0);
    } else {
        return get(boost::vertex_index, g);
    }
}

}  // namespace circlet::detail
