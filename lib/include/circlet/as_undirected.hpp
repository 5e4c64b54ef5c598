#pragma once

#include <boost/graph/graph_traits.hpp>

namespace circlet {

/// A view of a graph in which each arc is an undirected edge, so that the weights of two opposite
/// arcs add up. It models VertexListGraph and EdgeListGraph, with the descriptors and the property
/// maps of the graph itself, which must outlive it.
template <class Graph>
class undirected_view {
    using traits = boost::graph_traits<Graph>;

public:
    using base_type = Graph;
    using vertex_descriptor = typename traits::vertex_descriptor;
    using edge_descriptor = typename traits::edge_descriptor;
    using vertex_iterator = typename traits::vertex_iterator;
    using edge_iterator = typename traits::edge_iterator;
    using vertices_size_type = typename traits::vertices_size_type;
    using edges_size_type = typename traits::edges_size_type;

    using directed_category = boost::undirected_tag;
    using edge_parallel_category = boost::allow_parallel_edge_tag;
    struct traversal_category : boost::vertex_list_graph_tag, boost::edge_list_graph_tag {};

    explicit undirected_view(const Graph& g) noexcept : graph_(&g) {}

    [[nodiscard]] const Graph& base() const noexcept { return *graph_; }
    static vertex_descriptor null_vertex() { return traits::null_vertex(); }

    friend auto vertices(undirected_view g) { return vertices(g.base()); }
    friend auto num_vertices(undirected_view g) { return num_vertices(g.base()); }
    friend auto edges(undirected_view g) { return edges(g.base()); }
    friend auto num_edges(undirected_view g) { return num_edges(g.base()); }
    friend auto source(edge_descriptor edge, undirected_view g) { return source(edge, g.base()); }
    friend auto target(edge_descriptor edge, undirected_view g) { return target(edge, g.base()); }

    template <class Tag>
    friend auto get(Tag tag, undirected_view g) {
        return get(tag, g.base());
    }

    template <class Descriptor>
    decltype(auto) operator[](const Descriptor& descriptor) const {
        return base()[descriptor];
    }

private:
    const Graph* graph_;
};

/// Makes the algorithms ignore the direction of a graph. Nothing is copied.
template <class Graph>
[[nodiscard]] undirected_view<Graph> as_undirected(const Graph& g) noexcept {
    return undirected_view<Graph>(g);
}

}  // namespace circlet
