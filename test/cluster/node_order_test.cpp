// Ids that follow the graph's geometry must cost no quality.

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include <circlet/find_communities.hpp>

#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

plain_graph band(index_type count, index_type reach, bool ring) {
    plain_graph graph{count};
    for (index_type vertex = 0; vertex < count; ++vertex) {
        for (index_type other = vertex + 1; other <= vertex + reach; ++other) {
            if (ring || other < count) graph.add(vertex, other % count);
        }
    }
    return graph;
}

plain_graph chain_of_cliques(index_type cliques, index_type size) {
    plain_graph graph{std::size_t{cliques} * size};
    for (index_type vertex = 1; vertex < graph.vertex_count; ++vertex) {
        const index_type first = vertex - std::max<index_type>(vertex % size, 1);
        for (index_type other = first; other < vertex; ++other) graph.add(vertex, other);
    }
    return graph;
}

using point = std::array<double, 2>;

/// Joins the points within `reach` of each other, and numbers them from left to right.
plain_graph geometric(std::vector<point> points, double reach) {
    std::ranges::sort(points);
    plain_graph graph{points.size()};
    for (index_type vertex = 0; vertex < points.size(); ++vertex) {
        for (index_type other = vertex + 1; other < points.size(); ++other) {
            const double across = points[other][0] - points[vertex][0];
            const double up = points[other][1] - points[vertex][1];
            if (across > reach) break;
            if (across * across + up * up <= reach * reach) graph.add(vertex, other);
        }
    }
    return graph;
}

plain_graph lattice(int side, double reach) {
    std::vector<point> points;
    for (int x = 0; x < side; ++x) {
        for (int y = 0; y < side; ++y) points.push_back({1.0 * x, 1.0 * y});
    }
    return geometric(points, reach);
}

plain_graph scattered(std::size_t count, double height, double reach) {
    detail::random_stream random(1);
    std::vector<point> points(count);
    for (point& each : points) each = {random.fraction(), height * random.fraction()};
    return geometric(points, reach);
}

plain_graph with_shuffled_ids(plain_graph graph) {
    std::vector<index_type> ids(graph.vertex_count);
    std::iota(ids.begin(), ids.end(), 0);
    detail::random_stream(2).shuffle(std::span(ids));
    for (edge_ends& edge : graph.ends) edge = {ids[edge.source], ids[edge.target]};
    return graph;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(node_order)

BOOST_AUTO_TEST_CASE(ids_in_geometric_order_give_the_quality_of_shuffled_ones) {
    for (const plain_graph& plain :
         {band(20000, 3, true), band(8000, 20, false), lattice(200, 2), chain_of_cliques(4000, 6),
          scattered(20000, 1, 0.014), scattered(20000, 0.001, 0.0005)}) {
        const compact_graph in_order = plain.compact();
        const compact_graph shuffled = with_shuffled_ids(plain).compact();
        for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
            for (const double resolution : {1.0, 20.0}) {
                const cluster_options options{.resolution = resolution, .algorithm = method};
                BOOST_TEST(find_communities(in_order, options).modularity >
                           find_communities(shuffled, options).modularity - 0.002);
            }
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
