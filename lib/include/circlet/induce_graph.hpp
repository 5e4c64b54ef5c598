#pragma once

#include <circlet/cascade_network.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/weighted_graph.hpp>

namespace circlet {

/// The graph that `circles` induce: vertex `i` is member `i`, and two members have an edge if their
/// weight, by default the Jaccard similarity of their circles, is strictly above `options.theta`.
///
/// A circle of n members makes n (n - 1) / 2 edges, at about 100 bytes each. Throws `limit_error`,
/// before allocating, if they would not fit; `detect_communities` needs none of them.
template <class Graph = weighted_graph>
[[nodiscard]] Graph induce_graph(const circle_set& circles, const induce_options& options = {}) {
    return to_graph<Graph>(induce_network(circles, options), circles.members(), limits_of(options));
}

/// The graph that `cascades` induce.
template <class Graph = weighted_graph>
[[nodiscard]] Graph induce_graph(const cascade_set& cascades, const cascade_options& options = {}) {
    return to_graph<Graph>(induce_network(cascades, options), cascades.members(),
                           limits_of(options));
}

/// Adds the induced graph to the caller's own, as `fill_graph` does. Returns each member's vertex.
template <class Graph, class WeightMap, class NameMap>
auto induce_graph(const circle_set& circles, Graph& g, WeightMap weight, NameMap name,
                  const induce_options& options = {}) {
    return circlet::fill_graph(induce_network(circles, options), circles.members(), g, weight, name,
                               limits_of(options));
}

template <class Graph, class WeightMap, class NameMap>
auto induce_graph(const cascade_set& cascades, Graph& g, WeightMap weight, NameMap name,
                  const cascade_options& options = {}) {
    return circlet::fill_graph(induce_network(cascades, options), cascades.members(), g, weight,
                               name, limits_of(options));
}

}  // namespace circlet
