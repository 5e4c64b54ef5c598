#pragma once

#include <circlet/circle_set.hpp>
#include <circlet/name_table.hpp>
#include <circlet/named_graph.hpp>
#include <circlet/read.hpp>
#include <circlet/weighted_graph.hpp>

namespace circlet {

/// Loads a graph in any format, or the merged `.edges` files of a folder or an archive. `members`
/// are its first vertices, at the same indices, and the other ids follow as they first appear. So a
/// partition of the induced graph, extended with singletons, is a partition of this graph too.
/// A directed `Graph` gets the arcs, as with `read_options::directed`.
template <class Graph = weighted_graph>
[[nodiscard]] Graph read_graph(const input_paths& paths, const name_table& members,
                               read_options options = {}) {
    if (detail::directed_graph<Graph>) options.directed = true;
    const named_graph read = read_compact_graph(paths, members, {}, options);
    return to_graph<Graph>(read.graph, read.names, limits_of(options));
}

/// The same, for the members of `circles`.
template <class Graph = weighted_graph>
[[nodiscard]] Graph read_graph(const input_paths& paths, const circle_set& circles,
                               const read_options& options = {}) {
    return read_graph<Graph>(paths, circles.members(), options);
}

/// The same, with every vertex numbered as it first appears.
template <class Graph = weighted_graph>
[[nodiscard]] Graph read_graph(const input_paths& paths, const read_options& options = {}) {
    return read_graph<Graph>(paths, name_table(), options);
}

}  // namespace circlet
