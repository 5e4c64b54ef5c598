#include <boost/test/unit_test.hpp>

#include <bit>
#include <numeric>
#include <string>
#include <vector>

#include <circlet/compact_graph.hpp>
#include <circlet/error.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/scores.hpp>

#include "score/plain_scores.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

using detail::random_stream;

void check_same(const community_score& found, const community_score& expected) {
    BOOST_TEST(found.size == expected.size);
    for (const score_column& column : score_columns) {
        const std::optional<double>& value = found.*column.value;
        const std::optional<double>& wanted = expected.*column.value;
        BOOST_TEST_INFO(column.name << ": " << value.value_or(-1) << ", " << wanted.value_or(-1));
        BOOST_TEST((value && wanted ? std::abs(*value - *wanted) < 1e-12 : value == wanted));
    }
}

void check_against_plain(const network& graph, const exact_graph& exact, random_stream& random) {
    partition communities(graph.member_count());
    const std::size_t count = 1 + random.below(std::min<std::size_t>(5, communities.size()));
    for (index_type& each : communities) {
        each = random.below(20) == 0 ? no_index : random.below(count);
    }
    const partition_scores scores = score_communities(graph, communities);
    BOOST_TEST(scores.communities.size() == community_sizes(communities).size());
    for (index_type community = 0; community < scores.communities.size(); ++community) {
        check_same(scores.communities[community], plain_scores(exact, communities, community));
    }
}

exact_graph no_edges(std::size_t size, double unit) {
    return {std::vector(size, std::vector<std::int64_t>(size, 0)), unit};
}

/// Bit c of a signature puts its member in circle c. Ids have one length, and so keep their order.
circle_set circles_of(const std::vector<unsigned>& signatures) {
    std::vector<circle> circles(8);
    for (std::size_t member = 0; member < signatures.size(); ++member) {
        for (unsigned bit = 0; bit < circles.size(); ++bit) {
            if ((signatures[member] >> bit & 1U) == 0) continue;
            circles[bit].members.push_back(std::to_string(1'000'000 + member));
        }
    }
    return circle_set(circles);
}

/// Every Jaccard weight over 8 circles is a whole number of 840ths.
exact_graph exact_jaccard(const std::vector<unsigned>& signatures, int theta_in_840ths) {
    exact_graph graph = no_edges(signatures.size(), 1.0 / 840);
    for (std::size_t u = 0; u < signatures.size(); ++u) {
        for (std::size_t v = 0; v < signatures.size(); ++v) {
            const int weight = 840 * std::popcount(signatures[u] & signatures[v]) /
                               std::popcount(signatures[u] | signatures[v]);
            if (u != v && weight > theta_in_840ths) graph.weights[u][v] = weight;
        }
    }
    return graph;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(community_scores)

BOOST_AUTO_TEST_CASE(a_triangle_of_the_bridge_scores_as_worked_out_by_hand) {
    const partition_scores scores =
        score_communities(bridge().compact(), partition{0, 0, 0, 1, 1, 1});
    community_score expected{3, 1. / 7, 1. / 9, 1, 0, 1. / 9, 1. / 3, 1. / 3, 16. / 63, 1, 0};
    check_same(scores.communities.at(0), expected);
    check_same(scores.communities.at(1), expected);
    expected.size = 6;
    check_same(scores.average, expected);
    BOOST_CHECK_CLOSE(scores.modularity, 5. / 14, 1e-10);
    BOOST_TEST(scores.edge_count == 7U);
}

BOOST_AUTO_TEST_CASE(ratios_do_not_depend_on_the_scale_of_the_weights) {
    for (const double weight : {1e-60, 1e160}) {
        const partition communities{0, 0, 0, 0, 1, 1};
        const community_score score =
            score_communities(bridge(weight).compact(), communities).communities[0];
        BOOST_CHECK_CLOSE(score.conductance.value(), 2. / 10, 1e-10);
        BOOST_TEST(score.flake_odf.value() == 1. / 4);
        BOOST_TEST(score.fomd.value() == 1. / 4);
    }
}

BOOST_AUTO_TEST_CASE(what_would_divide_by_zero_is_empty) {
    const community_score all =
        score_communities(bridge(0.1).compact(), partition(6, 0)).communities[0];
    BOOST_TEST(all.conductance.value() == 0.0);
    BOOST_TEST((!all.cut_ratio && !all.normalized_cut));

    const community_score alone =
        score_communities(compact_graph(2, {}), partition{0, 1}).communities[0];
    BOOST_TEST((!alone.conductance && !alone.avg_odf && !alone.max_odf && !alone.density));
    BOOST_TEST(!score_communities(compact_graph(), {}).average.tpr);
}

BOOST_AUTO_TEST_CASE(averages_weigh_by_size_and_skip_empty_scores) {
    const partition_scores scores =
        score_communities(bridge().compact(), partition{0, 0, 0, 1, 1, 2});
    BOOST_CHECK_CLOSE(scores.average.conductance.value(), (3. / 7 + 2 * 3. / 5 + 1) / 6, 1e-10);
    BOOST_TEST(scores.average.density.value() == 1.0);
}

BOOST_AUTO_TEST_CASE(members_that_the_partition_lacks_are_alone_and_get_no_row) {
    const partition_scores scores = score_communities(bridge().compact(), partition{0, 0, 0});
    BOOST_TEST(scores.communities.size() == 1U);
    BOOST_CHECK_CLOSE(scores.modularity, 3. / 7 - (49. + 9 + 4 + 4) / 196, 1e-10);
}

BOOST_AUTO_TEST_CASE(members_that_the_graph_lacks_have_no_edge) {
    const partition communities{0, 0, 0, 1, 1, 1, 0, 2, 2};
    const partition_scores padded = score_communities(compact_graph(9, bridge().ends), communities);
    const partition_scores scores = score_communities(bridge().compact(), communities);
    for (std::size_t row = 0; row < 3; ++row) {
        check_same(scores.communities.at(row), padded.communities.at(row));
    }
    BOOST_TEST(scores.isolated == 3U);
}

BOOST_AUTO_TEST_CASE(a_stray_label_is_refused_before_it_sizes_the_result) {
    BOOST_CHECK_THROW(std::ignore = score_communities(bridge().compact(), partition{4'000'000'000}),
                      option_error);
}

BOOST_AUTO_TEST_CASE(parallel_edges_make_no_triangle) {
    const compact_graph path(4, std::vector<edge_ends>{{0, 1}, {0, 1}, {1, 2}, {2, 3}});
    const partition_scores scores = score_communities(path, partition{0, 0, 1, 1});
    BOOST_TEST(scores.average.tpr.value() == 0.0);
    BOOST_TEST(scores.modularity == 0.21875);
}

BOOST_AUTO_TEST_CASE(degrees_that_are_equal_on_paper_stay_equal) {
    // In doubles 0.1 + 0.2 is above 0.3.
    const compact_graph star(4, std::vector<edge_ends>{{0, 1}, {0, 2}, {0, 3}},
                             std::vector{0.3, 0.1, 0.2});
    BOOST_TEST(score_communities(star, partition{0, 0}).average.flake_odf.value() == 0.0);

    const compact_graph parts(7, std::vector<edge_ends>{{0, 1}, {0, 2}, {3, 4}, {5, 6}},
                              std::vector{0.1, 0.2, 0.3, 0.3});
    BOOST_TEST(score_communities(parts, partition{0, 0, 0}).average.fomd.value() == 0.0);
}

BOOST_AUTO_TEST_CASE(random_graphs_score_as_by_the_plain_definitions) {
    random_stream random(1);
    for (int trial = 0; trial < 300; ++trial) {
        const std::size_t size = 1 + random.below(24);
        exact_graph exact = no_edges(size, 0.1);
        std::vector<edge_ends> edges(random.below(4 * size));
        std::vector<double> weights;
        for (edge_ends& edge : edges) {
            edge = {random.below(size), random.below(size)};
            const std::int64_t tenths = 1 + random.below(3);
            weights.push_back(static_cast<double>(tenths) / 10);
            exact.weights[edge.target][edge.source] = exact.weights[edge.source][edge.target] +=
                tenths;
        }
        check_against_plain(compact_graph(size, edges, weights), exact, random);
    }
}

BOOST_AUTO_TEST_CASE(twin_classes_score_as_their_full_graph_does) {
    random_stream random(2);
    for (int trial = 0; trial < 400; ++trial) {
        std::vector<unsigned> signatures(1 + random.below(30));
        for (std::size_t member = 0; member < signatures.size(); ++member) {
            const bool twin = member > 0 && random.below(4) == 0;
            signatures[member] =
                twin ? signatures[random.below(member)]
                     : 1U << random.below(8) | 1U << random.below(8) | 1U << random.below(8);
        }
        const int theta = std::array{0, 210, 280, 420, 840}[trial % 5];
        check_against_plain(induce_network(circles_of(signatures), {.theta = theta / 840.0}),
                            exact_jaccard(signatures, theta), random);
    }
}

BOOST_AUTO_TEST_CASE(a_huge_circle_cut_into_small_communities_lists_no_pairs) {
    constexpr std::size_t size = 120'000;
    const network clique = induce_network(one_circle(size));
    for (const index_type piece : {1U, 3U}) {
        partition communities(size);
        for (index_type member = 0; member < size; ++member) communities[member] = member / piece;
        const partition_scores scores = score_communities(clique, communities);
        BOOST_TEST(scores.edge_count == size * (size - 1) / 2);
        BOOST_CHECK_CLOSE(scores.average.expansion.value(), size - piece, 1e-8);
        BOOST_TEST(scores.average.tpr.value() == (piece == 3 ? 1.0 : 0.0));
    }
}

BOOST_AUTO_TEST_CASE(hubs_are_searched_for_triangles_in_linear_time) {
    // Two hubs share every leaf, and only one pair of leaves is joined.
    constexpr index_type size = 200'000;
    std::vector<edge_ends> edges{{2, 3}};
    for (index_type leaf = 2; leaf < size; ++leaf)
        edges.insert(edges.end(), {{0, leaf}, {1, leaf}});
    const partition_scores scores =
        score_communities(compact_graph(size, edges), partition(size, 0));
    BOOST_TEST(scores.average.tpr.value() == 4.0 / size);
}

BOOST_AUTO_TEST_CASE(scores_have_the_same_bits_for_any_threads) {
    random_stream random(3);
    constexpr index_type size = 5000;
    std::vector<edge_ends> edges(60'000);
    std::vector<double> weights;
    for (edge_ends& edge : edges) {
        edge = {random.below(size), random.below(size)};
        weights.push_back(random.fraction());
    }
    partition communities(size);
    for (index_type& each : communities) each = random.below(2);
    const compact_graph graph(size, edges, weights);
    const community_score one = score_communities(graph, communities, {.threads = 1}).average;
    const community_score eight = score_communities(graph, communities, {.threads = 8}).average;
    for (const score_column& column : score_columns) {
        BOOST_TEST((one.*column.value).value() == (eight.*column.value).value());
    }
}

BOOST_AUTO_TEST_CASE(a_request_to_stop_cancels_scoring) {
    std::stop_source source;
    source.request_stop();
    BOOST_CHECK_THROW(
        std::ignore = score_communities(bridge().compact(), {}, {.stop = source.get_token()}),
        cancelled);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
