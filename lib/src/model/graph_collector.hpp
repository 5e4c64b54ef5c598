#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include <circlet/named_graph.hpp>

#include "model/name_index.hpp"

namespace circlet::detail {

/// The direction of two sets of edges together.
[[nodiscard]] constexpr edge_direction combined(edge_direction left, edge_direction right) {
    if (left == edge_direction::unstated || left == right) return right;
    return right == edge_direction::unstated ? left : edge_direction::mixed;
}

/// Gathers vertices and edges from any number of sources, and makes one graph of them. Until then,
/// each edge has its source and its target as they were listed.
class graph_collector {
public:
    [[nodiscard]] name_index& vertices() noexcept { return vertices_; }

    /// A vertex keeps the first label that it is given.
    void set_label(index_type vertex, std::string_view label);

    /// `ends` holds two vertices for each edge, and `weights` one weight for each, or none at all.
    void add_edges(std::span<const index_type> ends, std::span<const double> weights);
    void add_edge(edge_ends ends, std::optional<double> weight = std::nullopt) {
        if (!weight) return plain_.push_back(ends);
        weighted_.push_back(ends);
        weights_.push_back(*weight);
    }

    /// Records what a source says about its edges.
    void declare(edge_direction direction) { direction_ = combined(direction_, direction); }

    /// Adds the edges of `other`, and what it declares. `places` holds the index here of each of
    /// its vertices.
    void take_edges(graph_collector&& other, std::span<const index_type> places);

    /// The edges added so far without a weight, and those with one.
    [[nodiscard]] std::span<const edge_ends> plain_edges() const noexcept { return plain_; }
    [[nodiscard]] std::span<const edge_ends> weighted_edges() const noexcept { return weighted_; }

    /// Makes the graph directed; call it once all edges are in. Edges that were declared undirected
    /// become an arc each way, and a mixture of the two kinds is an `input_error`.
    void keep_direction();
    void drop_direction() noexcept { directed_ = false; }

    /// Adds `graph`, directed or not, to a collector that is still empty.
    void add(const named_graph& graph);

    /// Replaces the vertices. `places` has the new index of each, or `no_index` to drop it.
    void rename(name_index vertices, std::span<const index_type> places) {
        renumber_to(places, vertices.size());
        vertices_ = std::move(vertices);
    }

    /// Arranges the vertices as `align` does. `repeated` applies to the edges that have no weight.
    [[nodiscard]] named_graph finish(const name_table& members, const name_table& dropped,
                                     repeats repeated, const run_limits& limits) &&;

private:
    void add_edges_of(const compact_graph& graph);
    void renumber_to(std::span<const index_type> places, std::size_t vertex_count);
    [[nodiscard]] compact_graph build(std::size_t vertex_count, repeats repeated,
                                      const run_limits& limits);

    name_index vertices_;
    name_table labels_;
    /// For each vertex up to the last that has a label, an index into `labels_` or `no_index`.
    buffer<index_type> label_of_;
    buffer<edge_ends> plain_;
    buffer<edge_ends> weighted_;
    buffer<double> weights_;
    edge_direction direction_ = edge_direction::unstated;
    bool directed_ = false;
};

}  // namespace circlet::detail
