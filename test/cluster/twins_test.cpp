#include <boost/test/unit_test.hpp>

#include <cmath>
#include <numeric>
#include <string>

#include <circlet/error.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/measure.hpp>

#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

/// Members "a" and "b" share `both` circles, and `either` hold one of them at least.
circle_set pair_sharing(std::size_t both, std::size_t either) {
    std::vector<circle> circles(both, {.members = {"a", "b"}});
    circles.resize(either, {.members = {"a"}});
    return circle_set(circles);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(twins)

BOOST_AUTO_TEST_CASE(every_weight_scores_any_partition_as_the_full_graph_does) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const circle_set circles = seed % 3 == 0
                                       ? merge(random_circles(seed, 200, 150, 5), one_circle(180))
                                       : random_circles(seed, 70, 14, 20);
        const induce_options options{.theta = 0.15 * static_cast<double>(seed % 4),
                                     .weight = static_cast<circle_weight>(seed % 5),
                                     .max_circle_size = seed % 7 == 0 ? 12U : 0U};
        const plain_graph full = plain_induce(circles, options);
        detail::random_stream random(seed);
        partition labels(circles.member_count());
        for (index_type& label : labels) label = random.below(4);

        const measures measured = measure(induce_network(circles, options), labels, 1.5);
        BOOST_TEST(measured.edge_count == full.ends.size());
        BOOST_TEST(measured.total_weight == std::reduce(full.weights.begin(), full.weights.end()),
                   boost::test_tools::tolerance(1e-12));
        BOOST_TEST(std::abs(measured.modularity - plain_modularity(full, labels, 1.5)) < 1e-12);
    }
}

BOOST_AUTO_TEST_CASE(communities_are_connected_and_as_good_as_those_of_the_full_graph) {
    for (const double resolution : {1.0, 4.0, 30.0}) {
        double lead = 0.0;
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            const circle_set circles = random_circles(seed, 300, 8, 120);
            const plain_graph full = plain_induce(circles);
            const cluster_options options{.resolution = resolution, .seed = seed};
            const cluster_result found = find_communities(induce_network(circles), options);
            BOOST_TEST(connected_part_count(full, found.communities()) == found.community_count);
            BOOST_TEST(std::abs(found.modularity -
                                plain_modularity(full, found.communities(), resolution)) < 1e-12);
            lead += found.modularity - find_communities(full.compact(), options).modularity;
        }
        BOOST_TEST(lead / 12 > -1e-3);
    }
}

BOOST_AUTO_TEST_CASE(a_weight_equal_to_theta_is_no_edge) {
    const auto edges = [](const circle_set& circles, double theta) {
        return measure(induce_network(circles, {.theta = theta}), {}).edge_count;
    };
    BOOST_TEST(edges(pair_sharing(3, 10), 0.3) == 0U);
    BOOST_TEST(edges(pair_sharing(29, 50), 0.58) == 0U);
    BOOST_TEST(edges(pair_sharing(3, 10), 0.29999) == 1U);
}

BOOST_AUTO_TEST_CASE(a_member_with_no_edge_is_alone) {
    const cluster_result found =
        find_communities(induce_network(circle_set({{.members = {"a", "b"}}, {.members = {"c"}}})));
    BOOST_TEST(found.communities() == (partition{0, 0, 1}));
    BOOST_TEST(found.isolated == 1U);
}

BOOST_AUTO_TEST_CASE(twins_with_no_edge_part) {
    const cluster_result found = find_communities(induce_network(one_circle(2), {.theta = 1}));
    BOOST_TEST(found.communities() == (partition{0, 1}));
    BOOST_TEST(found.modularity == 0.0);
}

BOOST_AUTO_TEST_CASE(a_huge_circle_is_one_community_with_a_64_bit_edge_count) {
    const cluster_result found = find_communities(induce_network(one_circle(100000)));
    BOOST_TEST(found.community_count == 1U);
    BOOST_TEST(found.edge_count == 4999950000U);
}

BOOST_AUTO_TEST_CASE(twins_that_repel_part_however_many_they_are) {
    for (const std::size_t size : {6, 100000}) {
        const cluster_result found =
            find_communities(induce_network(one_circle(size)), {.resolution = 2});
        BOOST_TEST(found.community_count == size);
    }
}

BOOST_AUTO_TEST_CASE(a_small_maximum_cuts_a_huge_circle_into_full_pieces) {
    // An arc for each pair of pieces would make ten billion.
    const network graph = induce_network(one_circle(300001));
    std::vector<std::size_t> sizes(100000, 3);
    sizes.push_back(1);
    BOOST_TEST((community_sizes(find_communities(graph, {.max_size = 3}).communities()) == sizes));
    BOOST_TEST(find_communities(graph, {.resolution = 2, .max_size = 3}).community_count ==
               300001U);
}

BOOST_AUTO_TEST_CASE(a_huge_circle_can_start_from_a_result_that_left_everyone_alone) {
    const network graph = induce_network(one_circle(300000));
    partition alone(graph.member_count());
    std::iota(alone.rbegin(), alone.rend(), 0);
    BOOST_TEST(
        (find_communities(graph, {.resolution = 2, .initial = alone}).communities() == alone));
    BOOST_TEST(find_communities(graph, {.initial = alone}).community_count == 1U);
}

BOOST_AUTO_TEST_CASE(too_much_pair_work_is_refused_by_naming_the_largest_circle) {
    std::vector<circle> circles{{.owner = "ann", .name = "everyone"}};
    for (int member = 0; member < 100; ++member) {
        circles[0].members.push_back(std::to_string(member));
        circles.push_back({.members = {std::to_string(member)}});
    }
    const auto induce = [&](const induce_options& options) {
        return induce_network(circle_set(circles), options).member_count();
    };
    BOOST_CHECK_EXCEPTION(
        induce({.max_pair_work = 5000, .exact = true}), limit_error, [](const error& refusal) {
            return std::string(refusal.what()).find(R"("everyone" of "ann" (100 members))") !=
                   std::string::npos;
        });
    BOOST_TEST(induce({.max_circle_size = 99, .max_pair_work = 5000, .exact = true}) == 100U);
    BOOST_TEST(induce({.max_pair_work = 0, .exact = true}) == 100U);
    BOOST_TEST(induce({.max_pair_work = 5000}) == 100U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
