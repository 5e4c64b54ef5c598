#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <boost/graph/adjacency_list.hpp>

#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/graph_errors.hpp>
#include <circlet/edge_stream.hpp>
#include <circlet/memory_limit.hpp>
#include <circlet/name_table.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// What `induce_graph` and `read_graph` return unless asked for another type. A vertex is the index
/// of a member, and its name is the member's id.
using weighted_graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS,
                                             boost::property<boost::vertex_name_t, std::string>,
                                             boost::property<boost::edge_weight_t, double>>;

/// Adds to `g`, a MutableGraph, a new vertex for each member of `from` and each of its edges once,
/// and writes the weights and `names` to the maps. Either may be a `boost::dummy_property_map`.
/// Returns the vertex of each member. Throws `limit_error`, before it changes or allocates
/// anything, if the graph would not fit in memory.
template <class Graph, class WeightMap, class NameMap>
std::vector<typename boost::graph_traits<Graph>::vertex_descriptor> fill_graph(
    const network& from, const name_table& names, Graph& g, WeightMap weight, NameMap name,
    const run_limits& limits = {}) {
    using boost::put;
    static_assert(!std::integral<detail::map_value_t<WeightMap>> ||
                      std::same_as<WeightMap, boost::dummy_property_map>,
                  "weights are fractions, which a map of integers would truncate: use a map of "
                  "double or float");
    const memory_limit limit(limits.max_memory);
    detail::require_name_for_each(from.member_count(), names.size());
    const std::vector<std::uint32_t> degrees = count_degrees(from, limits);
    detail::require_room_for_graph(degrees);

    std::vector<detail::vertex_t<Graph>> vertex_of;
    vertex_of.reserve(names.size());
    for (std::size_t member = 0; member < names.size(); ++member) {
        vertex_of.push_back(add_vertex(g));
        put(name, vertex_of.back(), std::string(names[member]));
    }
    // Only now, since adding a vertex may copy the others and lose what they reserved.
    if constexpr (requires { g.out_edge_list(vertex_of[0]).reserve(0); }) {
        for (std::size_t member = 0; member < names.size(); ++member) {
            g.out_edge_list(vertex_of[member]).reserve(degrees[member]);
        }
    }
    const auto add_edges = [&](std::span<const weighted_edge> batch) {
        for (const weighted_edge& edge : batch) {
            const auto added = add_edge(vertex_of[edge.source], vertex_of[edge.target], g).first;
            put(weight, added, static_cast<detail::map_value_t<WeightMap>>(edge.weight));
        }
    };
    stream_edges(from, add_edges, limits);
    return vertex_of;
}

/// Any network as a `Graph` with `edge_weight` and `vertex_name` properties, with the same limit.
template <class Graph = weighted_graph>
[[nodiscard]] Graph to_graph(const network& from, const name_table& names,
                             const run_limits& limits = {}) {
    Graph g;
    circlet::fill_graph(from, names, g, get(boost::edge_weight, g), get(boost::vertex_name, g),
                        limits);
    return g;
}

}  // namespace circlet
