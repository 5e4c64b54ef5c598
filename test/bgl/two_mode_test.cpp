#include <boost/test/unit_test.hpp>

#include <vector>

#include <circlet/detect_communities.hpp>
#include <circlet/error.hpp>
#include <circlet/two_mode.hpp>

#include "support/plain_graph.hpp"

namespace circlet::test {
namespace {

/// Barber's sum over every member and circle of one community.
double plain_barber(const circle_set& circles, const partition& of_members,
                    const partition& of_circles, double resolution = 1.0) {
    std::vector<std::vector<double>> cells(circles.circle_count(),
                                           std::vector(circles.member_count(), 0.0));
    std::vector<double> member_sums(circles.member_count(), 0.0);
    std::vector<double> circle_sums(circles.circle_count(), 0.0);
    double total = 0.0;
    for (std::size_t circle = 0; circle < cells.size(); ++circle) {
        for (std::size_t nth = 0; nth < circles.members_of(circle).size(); ++nth) {
            const index_type member = circles.members_of(circle)[nth];
            const double value = circles.has_strengths() ? circles.strengths_of(circle)[nth] : 1;
            cells[circle][member] = value;
            member_sums[member] += value;
            circle_sums[circle] += value;
            total += value;
        }
    }
    double sum = 0.0;
    for (std::size_t circle = 0; circle < cells.size(); ++circle) {
        for (std::size_t member = 0; member < member_sums.size(); ++member) {
            if (of_members[member] != of_circles[circle]) continue;
            sum += cells[circle][member] -
                   resolution * member_sums[member] * circle_sums[circle] / total;
        }
    }
    return sum / total;
}

/// The first community has more members, and the second more members and circles together.
circle_set arts_and_games() {
    return circle_set({{.name = "choir", .members = {"a", "b", "c"}},
                       {.name = "darts", .members = {"d", "e"}},
                       {.name = "empty"},
                       {.name = "go", .members = {"d", "e"}},
                       {.name = "pool", .members = {"d", "e"}}});
}

BOOST_AUTO_TEST_SUITE(two_mode, *boost::unit_test::tolerance(1e-12))

BOOST_AUTO_TEST_CASE(members_and_circles_share_numbers_that_count_only_members) {
    const cluster_result found = two_mode_communities(arts_and_games());
    BOOST_TEST(found.communities() == (partition{0, 0, 0, 1, 1}));
    BOOST_TEST(found.circle_communities == (partition{0, 1, 2, 1, 1}));
    BOOST_TEST(found.community_count == 2U);
    BOOST_TEST(found.isolated == 0U);
    BOOST_TEST(found.modularity == 1 - 1.0 / 9 - 4.0 / 9);
}

BOOST_AUTO_TEST_CASE(the_modularity_is_barbers) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const circle_set circles = random_circles(seed, 80, 30, 9);
        const cluster_result found = detect_communities(
            circles,
            {.cluster = {.resolution = 1.5,
                         .algorithm = seed % 2 == 0 ? algorithm::louvain : algorithm::leiden,
                         .objective = objective::bipartite}});
        BOOST_TEST(found.modularity > 0.3);
        BOOST_TEST(found.modularity ==
                   plain_barber(circles, found.communities(), found.circle_communities, 1.5));
    }
}

BOOST_AUTO_TEST_CASE(twins_count_as_all_their_members_in_the_result_and_in_events) {
    const circle_set circles = random_circles(1, 200, 12, 40);
    const auto check = [&](const level_event& level) {
        BOOST_REQUIRE_EQUAL(level.nodes.size(), circles.member_count() + circles.circle_count());
        partition both;
        for (const index_type node : level.nodes) both.push_back(level.communities[node]);
        const partition of_circles(both.begin() + circles.member_count(), both.end());
        BOOST_CHECK_SMALL(level.quality - plain_barber(circles, both, of_circles), 1e-6);
        BOOST_TEST(level.node_count < circles.member_count() / 2);
        return control::proceed;
    };
    const cluster_result found = two_mode_communities(circles, {}, {}, {.finish_level = check});
    BOOST_TEST(found.modularity ==
               plain_barber(circles, found.communities(), found.circle_communities));
    BOOST_TEST(found.edge_count == circles.membership_count());
}

BOOST_AUTO_TEST_CASE(twins_whom_no_circle_joins_are_each_alone) {
    BOOST_TEST(two_mode_communities(one_circle(9), {.resolution = 2}).community_count == 9U);
}

BOOST_AUTO_TEST_CASE(strengths_weigh_the_memberships) {
    const circle_set circles(
        {{.name = "x", .members = {"a", "b", "c", "d"}, .strengths = {9, 9, 1, 1}},
         {.name = "y", .members = {"a", "b", "c", "d"}, .strengths = {1, 1, 9, 9}}});
    const cluster_result found = two_mode_communities(circles);
    BOOST_TEST(found.communities() == (partition{0, 0, 1, 1}));
    BOOST_TEST(found.modularity == 0.9 - 0.5);
}

BOOST_AUTO_TEST_CASE(a_start_keeps_its_numbers_and_fixed_members_stay) {
    const cluster_result found = two_mode_communities(
        arts_and_games(),
        {.initial = {7, 7, 4, 4, no_index}, .fixed = {true, false, true, true, false}});
    BOOST_TEST(found.communities() == (partition{7, 7, 4, 4, 4}));
    BOOST_TEST(found.circle_communities == (partition{7, 4, 8, 4, 4}));
}

BOOST_AUTO_TEST_CASE(a_maximum_size_counts_members_and_not_circles) {
    const partition found = two_mode_communities(arts_and_games(), {.max_size = 2}).communities();
    BOOST_TEST(community_sizes(found) == (std::vector<std::size_t>{2, 2, 1}));
    BOOST_TEST(found[3] == found[4]);
}

BOOST_AUTO_TEST_CASE(a_circle_that_is_too_large_is_left_out) {
    const cluster_result found = two_mode_communities(arts_and_games(), {}, {.max_circle_size = 2});
    BOOST_TEST(found.isolated == 3U);
    BOOST_TEST(found.edge_count == 6U);
}

BOOST_AUTO_TEST_CASE(no_circles_give_no_communities) {
    BOOST_TEST(two_mode_communities(circle_set()).community_count == 0U);
}

BOOST_AUTO_TEST_CASE(a_weighing_of_pairs_is_refused) {
    BOOST_CHECK_THROW(static_cast<void>(two_mode_graph(arts_and_games(), {.theta = 0.1})),
                      option_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
