#include <boost/test/unit_test.hpp>

#include <limits>

#include <circlet/error.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/measure.hpp>

#include "support/plain_graph.hpp"

namespace circlet::test {
namespace {

const partition two_triangles{0, 0, 0, 1, 1, 1};

}  // namespace

BOOST_AUTO_TEST_SUITE(known_answers, *boost::unit_test::tolerance(1e-12))

BOOST_AUTO_TEST_CASE(the_bridge_splits_the_same_way_at_any_scale) {
    for (const double weight : {1.0, 100000.0, 1e-60, 1e160, 1e-310}) {
        for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
            const cluster_result found =
                find_communities(bridge(weight).compact(), {.algorithm = method});
            BOOST_TEST(found.communities() == two_triangles);
            BOOST_TEST(found.modularity == 5.0 / 14);
            BOOST_TEST(found.edge_count == 7U);
        }
    }
}

BOOST_AUTO_TEST_CASE(weights_that_overflow_together_are_an_error) {
    const compact_graph graph = bridge(std::numeric_limits<double>::max() / 4).compact();
    BOOST_CHECK_THROW(static_cast<void>(find_communities(graph)), input_error);
}

BOOST_AUTO_TEST_CASE(each_of_a_great_many_triangles_is_found_beside_a_heavy_edge) {
    constexpr index_type triangles = 30000;
    plain_graph graph;
    for (index_type corner = 0; corner < 3 * triangles; ++corner) {
        graph.add(corner, corner / 3 * 3 + (corner + 1) % 3);
    }
    graph.add(3 * triangles, 3 * triangles + 1, 1e12);
    BOOST_TEST(find_communities(graph.compact()).community_count == triangles + 1);
}

BOOST_AUTO_TEST_CASE(resolution_scales_the_null_term) {
    const compact_graph graph = bridge().compact();
    BOOST_TEST(modularity(graph, two_triangles, 0.5) == 17.0 / 28);
    BOOST_TEST(modularity(graph, two_triangles, 2.0) == -1.0 / 7);
    BOOST_TEST(find_communities(graph, {.resolution = 0}).community_count == 1U);
    BOOST_TEST(find_communities(graph, {.resolution = 100}).community_count == 6U);
}

BOOST_AUTO_TEST_CASE(a_null_term_too_large_for_a_double_leaves_everyone_alone) {
    cluster_options options{.resolution = std::numeric_limits<double>::max(),
                            .effort = effort::best};
    BOOST_TEST(find_communities(bridge().compact(), options).community_count == 6U);
    options.objective = objective::constant_potts;
    options.resolution = 1;
    options.initial = partition(6, 0);
    BOOST_TEST(find_communities(bridge(1e-300).compact(), options).community_count == 6U);
    const cluster_options fixing{.resolution = 1e30,
                                 .initial = options.initial,
                                 .fixed = {true, true, false, false, false, false}};
    BOOST_TEST(find_communities(bridge().compact(), fixing).community_count == 5U);
    const plain_graph loops{6, {{0, 0}}, {1e-310}};
    BOOST_TEST(find_communities(loops.compact(), options).community_count == 6U);
}

BOOST_AUTO_TEST_CASE(resolution_zero_joins_what_is_connected_whatever_the_vertices_weigh) {
    const cluster_options options{.resolution = 0, .vertex_weights = std::vector(6, 1e200)};
    BOOST_TEST(find_communities(bridge(1e-300).compact(), options).community_count == 1U);
}

BOOST_AUTO_TEST_CASE(a_chain_of_rising_weights_takes_few_levels) {
    plain_graph chain;
    for (index_type vertex = 1; vertex < 40000; ++vertex) chain.add(vertex - 1, vertex, vertex);
    for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
        const cluster_result found = find_communities(chain.compact(), {.algorithm = method});
        // Halving it each time would take 16, and 200 equal runs of it score 1 - 2/200.
        BOOST_TEST(found.levels.size() <= 16U);
        BOOST_TEST(found.modularity > 0.98);
    }
}

BOOST_AUTO_TEST_CASE(a_loop_counts_once_inside_and_twice_in_the_degree) {
    const plain_graph graph{2, {{0, 0}, {0, 1}}, {1, 1}};
    const measures measured = measure(graph.compact(), partition{0, 1});
    BOOST_TEST(measured.modularity == -0.125);
    BOOST_TEST(measured.edge_count == 2U);
}

BOOST_AUTO_TEST_CASE(with_nothing_to_divide_by_everyone_is_alone) {
    for (const plain_graph& graph : {plain_graph{}, plain_graph{3}, bridge(0.0)}) {
        for (const effort level : {effort::fast, effort::best}) {
            const cluster_result found = find_communities(graph.compact(), {.effort = level});
            BOOST_TEST(found.community_count == graph.vertex_count);
            BOOST_TEST(found.isolated == graph.vertex_count);
            BOOST_TEST(found.modularity == 0.0);
        }
    }
}

BOOST_AUTO_TEST_CASE(sparse_labels_score_like_dense_ones) {
    const partition sparse{7, 7, 7, 4000000000, 4000000000, 4000000000};
    BOOST_TEST(modularity(bridge().compact(), sparse) == 5.0 / 14);
}

BOOST_AUTO_TEST_CASE(members_that_a_partition_lacks_are_alone) {
    BOOST_TEST(modularity(bridge().compact(), partition{0, 0, 0, no_index}) ==
               plain_modularity(bridge(), {0, 0, 0, 1, 2, 3}));
}

BOOST_AUTO_TEST_CASE(separate_triangles_started_together_come_apart) {
    plain_graph graph = bridge();
    graph.weights[3] = 0;
    BOOST_TEST(find_communities(graph.compact(), {.initial = partition(6, 0)}).communities() ==
               two_triangles);
}

BOOST_AUTO_TEST_CASE(rounded_ties_end_for_every_seed) {
    const circle_set circles({{.members = {"2", "3", "4"}},
                              {.members = {"0", "3", "4", "5"}},
                              {.members = {"0", "1", "3"}}});
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const cluster_result found = find_communities(induce_network(circles), {.seed = seed});
        BOOST_TEST(found.modularity ==
                   plain_modularity(plain_induce(circles), found.communities()));
    }
}

BOOST_AUTO_TEST_CASE(communities_are_numbered_by_size_then_by_first_member) {
    BOOST_TEST(number_by_size(partition{9, 4, 4, no_index, 2, 2, 7, 7, 7, no_index}) ==
               (partition{3, 1, 1, 4, 2, 2, 0, 0, 0, 5}));
}

BOOST_AUTO_TEST_CASE(planted_groups_are_recovered) {
    const plain_graph graph = planted_graph(1, 20000, 50, 10, 0.25);
    partition planted(graph.vertex_count);
    for (index_type vertex = 0; vertex < planted.size(); ++vertex) planted[vertex] = vertex % 50;
    for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
        BOOST_TEST(find_communities(graph.compact(), {.algorithm = method}).modularity >
                   plain_modularity(graph, planted) - 1e-3);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
