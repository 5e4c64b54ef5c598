#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/measure.hpp>

#include "support/plain_graph.hpp"

namespace circlet::test {
namespace {

/// With loops, repeats and mutual pairs. Most arcs lead to the higher vertex.
plain_graph lopsided_graph(std::uint64_t seed, index_type vertex_count, bool weighted) {
    plain_graph graph = planted_graph(seed, vertex_count, 5, 4, 0.3, weighted);
    for (std::size_t arc = 0; arc < graph.ends.size(); ++arc) {
        auto& [source, target] = graph.ends[arc];
        if (arc % 5 != 0 && source > target) std::swap(source, target);
    }
    for (index_type vertex = 0; vertex < vertex_count; vertex += 7) {
        graph.add(vertex, vertex);
        graph.add(graph.ends[vertex].target, graph.ends[vertex].source);
    }
    return graph;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(directed, *boost::unit_test::tolerance(1e-12))

BOOST_AUTO_TEST_CASE(only_an_arc_of_the_same_direction_is_a_repeat) {
    const std::vector<edge_ends> arcs{{0, 1}, {0, 1}, {1, 0}, {1, 2}, {2, 2}};
    const compact_graph graph = compact_graph::directed(3, arcs, {}, repeats::once);
    BOOST_TEST(graph.edge_count() == 3U);
    BOOST_TEST(graph.arc_count() == 4U);
    BOOST_TEST(graph.weights() == std::vector<double>({2, 2, 1, 1}),
               boost::test_tools::per_element());
    BOOST_TEST(graph.imbalances() == std::vector<double>({0, 1, -1}),
               boost::test_tools::per_element());
}

BOOST_AUTO_TEST_CASE(modularity_is_that_of_the_definition) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        const plain_graph graph = lopsided_graph(seed, 60, seed % 2 == 0);
        partition communities(60);
        for (index_type vertex = 0; vertex < 60; ++vertex) communities[vertex] = vertex / 13;
        BOOST_TEST(modularity(graph.directed(), communities, 1.5) ==
                   plain_directed_modularity(graph, communities, 1.5));
    }
}

BOOST_AUTO_TEST_CASE(the_search_reports_directed_modularity) {
    for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
        const plain_graph graph = lopsided_graph(3, 300, method == algorithm::leiden);
        const auto check = [&](const level_event& level) {
            partition communities;
            for (const index_type node : level.nodes)
                communities.push_back(level.communities[node]);
            BOOST_TEST(level.quality == plain_directed_modularity(graph, communities),
                       boost::test_tools::tolerance(1e-6));
            return control::proceed;
        };
        const cluster_result found =
            find_communities(graph.directed(), {.algorithm = method}, {.finish_level = check});
        BOOST_TEST(found.modularity == plain_directed_modularity(graph, found.communities()));
        BOOST_TEST(connected_part_count(graph, found.communities()) == found.community_count);
    }
}

BOOST_AUTO_TEST_CASE(each_sweep_gains_what_it_says) {
    // So small a graph is one block, in which every move sees all those before it.
    const plain_graph graph = lopsided_graph(5, 20, true);
    double expected = 0.0;
    const event_handlers handlers{
        .start_level = [&](const level_event& level) { expected = level.quality; },
        .finish_sweep =
            [&](const sweep_event& sweep) {
                expected += sweep.gain;
                return control::proceed;
            },
        .finish_level =
            [&](const level_event& level) {
                BOOST_TEST(level.quality == expected, boost::test_tools::tolerance(1e-5));
                return control::proceed;
            }};
    BOOST_TEST(find_communities(graph.directed(), {}, handlers).modularity > 0);
}

BOOST_AUTO_TEST_CASE(direction_settles_what_the_edges_leave_open) {
    // Vertex 6 has one edge to each triangle. Both arcs leave it, so it is less expected beside
    // the triangle that sends the other arcs than beside the one that receives them.
    for (const bool first_sends : {true, false}) {
        plain_graph graph = bridge(3.0);
        for (auto& [source, target] : graph.ends) {
            if ((source < target) != first_sends) std::swap(source, target);
        }
        graph.add(6, 0);
        graph.add(6, 5);
        const partition found = find_communities(graph.directed()).communities();
        BOOST_TEST(found[0] != found[5]);
        BOOST_TEST(found[6] == found[first_sends ? 0 : 5]);
    }
}

BOOST_AUTO_TEST_CASE(threads_do_not_change_the_result) {
    const plain_graph graph = lopsided_graph(1, 20000, false);
    BOOST_TEST(find_communities(graph.directed(), {.threads = 1}).levels ==
               find_communities(graph.directed(), {.threads = 3}).levels);
}

BOOST_AUTO_TEST_CASE(options_that_direction_cannot_honour_are_refused) {
    const compact_graph graph = bridge().directed();
    BOOST_CHECK_THROW(
        static_cast<void>(find_communities(graph, {.vertex_weights = std::vector(6, 1.0)})),
        option_error);
    BOOST_CHECK_THROW(
        static_cast<void>(find_communities(graph, {.objective = objective::bipartite})),
        option_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
