#pragma once

// The definitions, written as plainly as can be, for the fast code to be checked against.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <circlet/circle_set.hpp>
#include <circlet/compact_graph.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/partition.hpp>

namespace circlet::test {

/// A list of edges. Loops and parallel edges are allowed.
struct plain_graph {
    std::size_t vertex_count = 0;
    std::vector<edge_ends> ends{};
    std::vector<double> weights{};

    void add(index_type source, index_type target, double weight = 1.0);
    [[nodiscard]] compact_graph compact() const { return {vertex_count, ends, weights}; }
    [[nodiscard]] compact_graph directed() const {
        return compact_graph::directed(vertex_count, ends, weights);
    }
};

/// The triangles {0, 1, 2} and {3, 4, 5}, joined by the edge 2-3.
[[nodiscard]] plain_graph bridge(double weight = 1.0);

/// Vertex `v` is in group `v % groups`, and each of its edges leaves that group with probability
/// `mixing`. Weights are 1, or else spread over (0, 2].
[[nodiscard]] plain_graph planted_graph(std::uint64_t seed, index_type vertex_count,
                                        index_type groups, index_type edges_each, double mixing,
                                        bool weighted = false);

/// Circles of up to `largest` members who are near each other in number, so with many twins.
[[nodiscard]] circle_set random_circles(std::uint64_t seed, index_type member_count,
                                        index_type circle_count, index_type largest);

/// Members of five tastes who each like a few of 200 items: mostly popular ones, and mostly those
/// of their own taste. Strengths are ratings from 1 to 5.
[[nodiscard]] circle_set liked_items(std::uint64_t seed, index_type member_count,
                                     bool strengths = false);

/// One circle, with members named by number.
[[nodiscard]] circle_set one_circle(std::size_t size);

/// Weighs every pair of members.
[[nodiscard]] plain_graph plain_induce(const circle_set& circles,
                                       const induce_options& options = {});

[[nodiscard]] double plain_modularity(const plain_graph& graph, const partition& communities,
                                      double resolution = 1.0);

/// Leicht and Newman's sum over all ordered pairs, with each edge as an arc from its source.
[[nodiscard]] double plain_directed_modularity(const plain_graph& graph,
                                               const partition& communities,
                                               double resolution = 1.0);

/// How many connected parts the communities have between them.
[[nodiscard]] std::size_t connected_part_count(const plain_graph& graph,
                                               const partition& communities);

}  // namespace circlet::test
