#pragma once

#include <circlet/detail/graph_concepts.hpp>
#include <circlet/detail/indexed_graph.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// A caller's graph as a `network`, for the functions that take one, or to pay for the copy once
/// over many calls. Its members are the vertices of `g` in order of index. A `compact_graph` with
/// its own weight map is not copied.
template <class Graph, class WeightMap, detail::property_map IndexMap>
[[nodiscard]] network to_network(const Graph& g, WeightMap weight, IndexMap index,
                                 const run_limits& limits = {}) {
    if constexpr (detail::check_weighted_graph<Graph, WeightMap>()) {
        return detail::indexed_graph(g, index).to_network(weight, limits);
    } else {
        return compact_graph();
    }
}

template <class Graph, class WeightMap>
[[nodiscard]] network to_network(const Graph& g, WeightMap weight, const run_limits& limits = {}) {
    return circlet::to_network(g, weight, detail::default_index(g), limits);
}

}  // namespace circlet
