#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>

#include <circlet/error.hpp>
#include <circlet/extend_with_singletons.hpp>
#include <circlet/graph_scores.hpp>
#include <circlet/leiden_communities.hpp>
#include <circlet/louvain_communities.hpp>
#include <circlet/modularity.hpp>

#include "bgl/bridge.hpp"

namespace circlet::test {
namespace {

using graph = graph_of<double>;

label_list louvain_labels(const graph& g, const cluster_options& options = {}) {
    label_list labels(num_vertices(g));
    louvain_communities(g, get(boost::edge_weight, g), map_over(g, labels), options);
    return labels;
}

template <class Label>
double modularity_of(const graph& g, const std::vector<Label>& labels, double resolution = 1) {
    return modularity(g, get(boost::edge_weight, g), map_over(g, labels), resolution);
}

graph separate_triangles(std::size_t count) {
    pair_list pairs;
    for (std::size_t v = 0; v < 3 * count; ++v) pairs.emplace_back(v, v / 3 * 3 + (v + 1) % 3);
    return make_graph<graph>(3 * count, pairs, 1.0);
}

BOOST_AUTO_TEST_SUITE(known_answers, *boost::unit_test::tolerance(1e-12))

BOOST_AUTO_TEST_CASE(the_split_does_not_depend_on_the_scale_of_the_weights) {
    for (const double weight : {1e-60, 1e160}) {
        const graph g = make_bridge(weight);
        BOOST_TEST(louvain_labels(g) == bridge_triangles);
        BOOST_TEST(modularity_of(g, bridge_triangles) == bridge_modularity);
    }
}

BOOST_AUTO_TEST_CASE(every_one_of_many_separate_triangles_is_found) {
    const label_list labels = louvain_labels(separate_triangles(20'000));
    label_list expected;
    for (std::size_t v = 0; v < labels.size(); ++v) expected.push_back(v / 3);
    BOOST_TEST(labels == expected);
}

BOOST_AUTO_TEST_CASE(the_resolution_multiplies_the_null_term) {
    const graph g = make_bridge();
    BOOST_TEST(modularity_of(g, bridge_triangles, 0.5) == 17.0 / 28);
    BOOST_TEST(modularity(g, unit_weight, bridge_triangles.data(), 2) == -1.0 / 7);
}

BOOST_AUTO_TEST_CASE(parallel_edges_add_up_and_make_no_triangle) {
    const auto g = make_graph<graph>(4, {{0, 1}, {0, 1}, {1, 2}, {2, 3}}, 1.0);
    const label_list labels{0, 0, 1, 1};
    BOOST_TEST(modularity_of(g, labels) == 0.21875);
    BOOST_TEST(score_communities(g, unit_weight, labels.data()).average.tpr.value() == 0.0);
}

BOOST_AUTO_TEST_CASE(with_nothing_to_divide_by_everyone_is_alone) {
    BOOST_TEST(louvain_labels(graph()).empty());
    BOOST_TEST(modularity_of(graph(), label_list()) == 0.0);
    for (const graph& g : {graph(6), make_bridge(0.0)}) {
        BOOST_TEST(louvain_labels(g) == (label_list{0, 1, 2, 3, 4, 5}));
        BOOST_TEST(modularity_of(g, bridge_triangles) == 0.0);
    }
}

BOOST_AUTO_TEST_CASE(a_bad_weight_names_its_edge_and_leaves_the_map_alone) {
    using limits = std::numeric_limits<double>;
    const auto names_the_edge = [](const input_error& error) {
        return std::string(error.what()).find("3-4") != std::string::npos;
    };
    for (const double bad : {-1.0, limits::quiet_NaN(), limits::infinity()}) {
        graph g = make_bridge();
        put(boost::edge_weight, g, edge(3, 4, g).first, bad);
        label_list labels(6, 9);
        BOOST_CHECK_EXCEPTION(louvain_communities(g, get(boost::edge_weight, g), labels.data()),
                              input_error, names_the_edge);
        BOOST_TEST(labels == label_list(6, 9));
    }
}

BOOST_AUTO_TEST_CASE(labels_may_be_sparse_negative_or_text) {
    const graph g = make_bridge();
    constexpr std::int64_t far = std::int64_t{7} + (std::int64_t{1} << 40);
    BOOST_TEST(modularity_of<std::int64_t>(g, {7, 7, 7, far, far, far}) == bridge_modularity);
    BOOST_TEST(modularity_of<int>(g, {-1, -1, -1, 0, 0, 0}) == bridge_modularity);
    BOOST_TEST(modularity_of<std::string>(g, {"7", "7", "7", "blue", "blue", "blue"}) ==
               bridge_modularity);
    BOOST_TEST(modularity_of<index_type>(g, {0, 0, 0, no_index, no_index, no_index}) ==
               plain_modularity(bridge(), {0, 0, 0, 1, 2, 3}));
}

BOOST_AUTO_TEST_CASE(a_disconnected_start_community_comes_apart) {
    const graph g = separate_triangles(2);
    const boost::static_property_map<int> together(0);
    BOOST_TEST(louvain_labels(g, {.initial = to_partition(g, together)}) == bridge_triangles);
}

BOOST_AUTO_TEST_CASE(a_vertex_weight_map_replaces_the_degrees_in_the_null_term) {
    // An edge gains 1 and costs 0.1 for each pair of unit weights, so only vertex 5 stays out.
    const graph g = make_bridge();
    const std::vector<int> sizes{1, 1, 1, 1, 1, 100};
    const label_list labels =
        louvain_labels(g, {.resolution = 0.1,
                           .objective = objective::constant_potts,
                           .vertex_weights = vertex_values<double>(g, sizes.data())});
    BOOST_TEST(labels == (label_list{0, 0, 0, 0, 0, 1}));
}

BOOST_AUTO_TEST_CASE(a_label_type_that_is_too_narrow_is_refused_before_any_write) {
    const graph g = separate_triangles(257);
    std::vector<std::uint8_t> labels(num_vertices(g), 9);
    BOOST_CHECK_THROW(louvain_communities(g, unit_weight, labels.data()), option_error);
    BOOST_TEST(labels == std::vector<std::uint8_t>(num_vertices(g), 9));
}

BOOST_AUTO_TEST_CASE(the_reported_modularity_is_that_of_the_map_for_any_threads) {
    for (std::uint32_t seed = 0; seed < 5; ++seed) {
        const plain_graph plain = planted_groups(30, seed);
        const graph g = make_graph(plain);
        label_list labels(num_vertices(g));
        const cluster_result found = leiden_communities(
            g, get(boost::edge_weight, g), labels.data(), {.seed = seed, .threads = 8});
        BOOST_TEST(found.modularity == plain_modularity(plain, narrowed(labels)));
        BOOST_TEST(modularity_of(g, labels) == plain_modularity(plain, narrowed(labels)));
        BOOST_TEST(labels ==
                   louvain_labels(g, {.seed = seed, .threads = 1, .algorithm = algorithm::leiden}));
    }
}

BOOST_AUTO_TEST_CASE(singletons_get_labels_that_nobody_has) {
    BOOST_TEST(extend_with_singletons(label_list{4, 0}, 4) == (label_list{4, 0, 5, 6}));
    BOOST_TEST(extend_with_singletons(label_list{}, 2) == (label_list{0, 1}));
    BOOST_TEST(extend_with_singletons(label_list{1, 1}, 1) == (label_list{1, 1}));
    BOOST_TEST(extend_with_singletons(partition{no_index, 0}, 3) == (partition{no_index, 0, 1}));
    BOOST_CHECK_THROW((void)extend_with_singletons(std::vector<std::uint8_t>{254}, 3),
                      option_error);
}

BOOST_AUTO_TEST_CASE(scores_come_in_the_order_of_the_labels) {
    const graph g = make_bridge();
    const std::vector<std::string> labels{"red", "red", "red", "blue", "blue", "amber"};
    const partition_scores scores = score_communities(g, unit_weight, map_over(g, labels));
    BOOST_REQUIRE(scores.communities.size() == 3U);
    BOOST_TEST(scores.communities[0].size == 1U);
    BOOST_TEST(scores.communities[2].conductance.value() == 1.0 / 7);
    BOOST_TEST(scores.communities[2].normalized_cut.value() == 16.0 / 63);
}

BOOST_AUTO_TEST_CASE(agreement_is_measured_between_two_maps) {
    const graph g(4);
    const label_list halves{0, 0, 1, 1};
    const std::vector<std::string> parity{"even", "odd", "even", "odd"};
    BOOST_TEST(measure_agreement(g, map_over(g, halves), map_over(g, parity)).ari == -0.5);
}

BOOST_AUTO_TEST_CASE(best_match_takes_groups_of_vertices) {
    const std::vector<label_list> groups{{2, 1, 0, 0}, {2, 3}};
    const best_match match = best_match_f1(make_bridge(), bridge_triangles.data(), groups);
    BOOST_TEST(match.communities_to_groups.value() == (1 + 2.0 / 5) / 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
