#include <algorithm>
#include <tuple>
#include <vector>

#include <boost/test/unit_test.hpp>

#include <circlet/edge_stream.hpp>
#include <circlet/induce_network.hpp>

#include "support/plain_graph.hpp"

namespace circlet::test {
namespace {

using edge_tuples = std::vector<std::tuple<index_type, index_type, double>>;

edge_tuples streamed_edges(const network& graph, unsigned threads) {
    edge_tuples edges;
    stream_edges(graph,
                 [&](std::span<const weighted_edge> batch) {
                     for (const weighted_edge& edge : batch)
                         edges.emplace_back(edge.source, edge.target, edge.weight);
                 },
                 {.threads = threads});
    return edges;
}

edge_tuples sorted_edges(const plain_graph& graph) {
    edge_tuples edges;
    for (std::size_t edge = 0; edge < graph.ends.size(); ++edge) {
        const auto [source, target] = std::minmax(graph.ends[edge].source, graph.ends[edge].target);
        edges.emplace_back(source, target, graph.weights[edge]);
    }
    std::ranges::sort(edges);
    return edges;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(edge_stream)

BOOST_AUTO_TEST_CASE(the_edges_of_circles_come_once_and_in_order) {
    const circle_set circles = random_circles(3, 1200, 60, 200);
    for (const double theta : {0.0, 0.4, 1.0}) {
        const edge_tuples expected = sorted_edges(plain_induce(circles, {.theta = theta}));
        const network graph = induce_network(circles, {.theta = theta});
        BOOST_TEST((streamed_edges(graph, 1) == expected));
        BOOST_TEST((streamed_edges(graph, 8) == expected));
        BOOST_TEST(count_edges(graph) == expected.size());
    }
}

BOOST_AUTO_TEST_CASE(a_sparse_graph_with_a_loop_comes_back_as_it_was_given) {
    plain_graph star{5000};
    star.add(7, 7, 2.5);
    for (const index_type leaf : {4999U, 3U, 90U, 8U}) star.add(7, leaf, leaf);
    BOOST_TEST((streamed_edges(star.compact(), 2) == sorted_edges(star)));
    BOOST_TEST(count_edges(star.compact()) == 5U);
    BOOST_TEST(count_degrees(star.compact())[7] == 6U);
}

BOOST_AUTO_TEST_CASE(edges_are_counted_past_32_bits) {
    BOOST_TEST(count_edges(induce_network(one_circle(100000))) == 4999950000U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
