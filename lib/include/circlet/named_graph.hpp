#pragma once

#include <cstddef>

#include <circlet/compact_graph.hpp>
#include <circlet/name_table.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// What the files of a graph declare about its edges. An edge list, for one, declares nothing.
enum class edge_direction { unstated, undirected, directed, mixed };

/// A graph with the id of each vertex.
struct named_graph {
    compact_graph graph{};
    name_table names{};
    /// The label of each vertex, where the input gave any; otherwise empty.
    name_table labels{};
    /// How many of the vertices the input named; the rest are there only as given members.
    std::size_t listed_vertices = 0;
    /// How often a pair was listed again: in either direction, unless `graph` is directed.
    std::size_t repeat_count = 0;
    /// As the input declared it. `graph` is directed only if `read_options::directed` asked.
    edge_direction direction = edge_direction::unstated;
};

/// The graph with `members` as its first vertices, at the same indices, and its other vertices
/// after them. The vertices in `dropped` lose their edges, and are left out unless in `members`.
[[nodiscard]] named_graph align(const named_graph& graph, const name_table& members,
                                const name_table& dropped = {}, const run_limits& limits = {});

}  // namespace circlet
