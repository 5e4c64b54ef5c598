#include <boost/test/unit_test.hpp>

#include <fmt/core.h>
#include <tbb/global_control.h>

#include <cmath>
#include <string>
#include <vector>

#include <circlet/agreement.hpp>
#include <circlet/choose_weight.hpp>
#include <circlet/consensus.hpp>
#include <circlet/error.hpp>
#include <circlet/two_mode.hpp>

#include "study/circle_tallies.hpp"
#include "study/greedy_merger.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

/// Cliques of these sizes, with no edge between them.
plain_graph separate_cliques(const std::vector<index_type>& sizes) {
    plain_graph graph;
    for (const index_type size : sizes) {
        const auto first = static_cast<index_type>(graph.vertex_count);
        graph.vertex_count += size;
        for (index_type one = first; one < first + size; ++one) {
            for (index_type other = first; other < one; ++other) graph.add(other, one);
        }
    }
    return graph;
}

std::string refusal_to_count(const plain_graph& graph, const cluster_options& options) {
    try {
        static_cast<void>(find_communities(graph.compact(), options));
    } catch (const option_error& failure) {
        return failure.what();
    }
    return "nothing was thrown";
}

constexpr index_type club_members = 120;

/// Small circles, each inside one of `clubs` clubs of consecutive members; and `crowds` circles
/// that each hold two thirds of all members, at random.
circle_set clubs_and_crowds(index_type clubs, int crowds) {
    std::vector<circle> circles;
    const auto add = [&](index_type member) {
        circles.back().members.push_back(fmt::format("{:03}", member));
    };
    detail::random_stream random(1);
    const index_type size = club_members / clubs;
    for (index_type nth = 0; nth < 300; ++nth) {
        circles.emplace_back();
        for (int drawn = 0; drawn < 4; ++drawn) add(nth % clubs * size + random.below(size));
    }
    for (int nth = 0; nth < crowds; ++nth) {
        circles.emplace_back();
        for (index_type member = 0; member < club_members; ++member) {
            if (random.below(3) > 0) add(member);
        }
    }
    return circle_set(circles);
}

partition club_labels(index_type clubs) {
    partition labels(club_members);
    for (index_type member = 0; member < club_members; ++member)
        labels[member] = member / (club_members / clubs);
    return labels;
}

BOOST_AUTO_TEST_SUITE(a_number_of_communities)

BOOST_AUTO_TEST_CASE(every_number_is_met_by_connected_communities_of_real_size) {
    const plain_graph graph = planted_graph(4, 240, 6, 5, 0.15);
    for (std::size_t count = 1; count <= 12; ++count) {
        const cluster_result found = find_communities(graph.compact(), {.communities = count});
        BOOST_TEST(found.community_count == count);
        BOOST_TEST(connected_part_count(graph, found.communities()) == count);
        BOOST_TEST(community_sizes(found.communities()).back() >= 24 / count);
        BOOST_CHECK_SMALL(found.modularity - plain_modularity(graph, found.communities()), 1e-12);
    }
}

BOOST_AUTO_TEST_CASE(the_planted_number_gives_the_planted_groups) {
    const cluster_result found =
        find_communities(planted_graph(2, 400, 40, 6, 0.1).compact(), {.communities = 40});
    partition planted(400);
    for (index_type vertex = 0; vertex < 400; ++vertex) planted[vertex] = vertex % 40;
    BOOST_TEST(measure_agreement(found.communities(), planted).ari > 0.95);
}

BOOST_AUTO_TEST_CASE(many_small_communities_are_merged_into_a_few_even_ones) {
    plain_graph graph = planted_graph(3, 20000, 1000, 5, 0.1);
    graph.vertex_count += 3;
    graph.add(20000, 20001);
    for (const std::size_t count : {2, 5}) {
        const cluster_result found = find_communities(graph.compact(), {.communities = count});
        const std::vector<std::size_t> sizes = community_sizes(found.communities());
        BOOST_REQUIRE(sizes.size() == count + 2);
        BOOST_TEST(sizes[0] < 3 * sizes[count - 1]);
        BOOST_TEST(sizes[count] == 2U);
        BOOST_TEST(connected_part_count(graph, found.communities()) == sizes.size());
        // Whole planted groups dealt evenly at random would reach this.
        BOOST_TEST(found.modularity > 0.88 * (1 - 1.0 / static_cast<double>(count)));
    }
}

BOOST_AUTO_TEST_CASE(small_components_and_isolated_members_are_not_counted) {
    plain_graph graph = separate_cliques({40, 30, 30, 3, 2, 1});
    graph.add(40, 70);
    const cluster_result found = find_communities(graph.compact(), {.communities = 2});
    BOOST_TEST(community_sizes(found.communities()) == (std::vector<std::size_t>{60, 40, 3, 2, 1}));
    BOOST_TEST(found.alone() == 1U);
}

BOOST_AUTO_TEST_CASE(a_refusal_names_what_can_be_had) {
    const plain_graph parts = separate_cliques({20, 15, 10});
    const std::string too_few = refusal_to_count(parts, {.communities = 2});
    BOOST_TEST(too_few.find("communities = 3 or more") != std::string::npos, too_few);
    BOOST_TEST(too_few.ends_with("min_size = 11"), too_few);
    BOOST_TEST(refusal_to_count(parts, {.min_size = 11, .communities = 2}) == "nothing was thrown");
    BOOST_TEST(refusal_to_count(parts, {.communities = 30}).ends_with("at most 22"));

    plain_graph star{9};
    for (index_type leaf = 1; leaf < 9; ++leaf) star.add(0, leaf);
    BOOST_TEST(refusal_to_count(star, {.communities = 2}).find("more than 1 community") !=
               std::string::npos);
    BOOST_TEST(refusal_to_count(star, {.max_size = 4, .communities = 2}).ends_with("max_size"));
    BOOST_CHECK_THROW((void)find_consensus(parts.compact(), {.communities = 3}), option_error);
}

BOOST_AUTO_TEST_CASE(it_holds_for_circles_in_either_mode_and_on_any_threads) {
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
    const circle_set circles = clubs_and_crowds(6, 3);
    for (const std::size_t count : {2, 5, 9}) {
        const cluster_result one =
            find_communities(induce_network(circles), {.threads = 1, .communities = count});
        BOOST_TEST(one.community_count == count);
        BOOST_TEST(one.communities() ==
                   find_communities(induce_network(circles), {.threads = 4, .communities = count})
                       .communities());
        BOOST_TEST(two_mode_communities(circles, {.communities = count}).community_count == count);
    }
}

BOOST_AUTO_TEST_CASE(the_cheapest_mergers_come_first) {
    // A path of four communities, each a quarter of the volume, so that each pair expects 2.5.
    const std::vector<community_link> links{{0, 1, 3}, {1, 2, 2.4}, {2, 3, 2}};
    const auto merged = detail::merge_greedily(links, std::vector(4, 10.0), 1, 2);
    BOOST_TEST(number_by_size(merged.groups) == (partition{0, 0, 1, 1}));
    BOOST_CHECK_CLOSE(merged.next_resolution, 2.4 / 10, 1e-9);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(automatic_weight)

BOOST_AUTO_TEST_CASE(circles_inside_two_equal_communities_gain_a_bit_for_each_membership) {
    detail::circle_tallies circles;
    const std::vector counted{true, true, true, true, true, true, false};
    circles.add(partition{0, 1, 2, 6}, counted);
    circles.add(partition{3, 4, 5}, counted);
    circles.add(partition{0, 6}, counted);
    const detail::held_out_gains gains = circles.predict({0, 0, 0, 1, 1, 1, 1});
    BOOST_TEST(gains.sizes == (std::vector{3.0, 3.0}));
    BOOST_CHECK_CLOSE(gains.mean(), std::log(2), 1);
    BOOST_CHECK_SMALL(circles.predict(partition(7, 0)).mean(), 1e-12);
    BOOST_CHECK_SMALL(circles.predict({0, 1, 2, 0, 1, 2, 0}).mean(), 1e-6);
}

BOOST_AUTO_TEST_CASE(the_noise_is_what_the_sizes_leave_unexplained) {
    const detail::held_out_gains in_proportion{{1, 2, 4}, {2, 4, 8}};
    BOOST_CHECK_SMALL(in_proportion.error(), 1e-7);
    // Four residuals of 1, two degrees of freedom, and a total size of 8.
    const detail::held_out_gains scattered{{0, 2, 0, 2}, {2, 2, 2, 2}};
    BOOST_CHECK_CLOSE(scattered.error(), std::sqrt(4.0 * 4 / 2) / 8, 1e-9);
}

BOOST_AUTO_TEST_CASE(the_default_stands_where_every_weight_does_as_well) {
    const weight_choice choice = choose_weight(clubs_and_crowds(4, 0));
    BOOST_TEST(choice.trials.size() == 6U);
    BOOST_TEST(choice.trials.at(choice.chosen).name == "jaccard");
    BOOST_TEST(choice.supported);
}

BOOST_AUTO_TEST_CASE(large_circles_that_say_nothing_are_weighed_down) {
    const circle_set circles = clubs_and_crowds(12, 12);
    const auto match = [](const cluster_result& found) {
        return measure_agreement(found.communities(), club_labels(12)).ari;
    };
    BOOST_TEST(match(find_communities(induce_network(circles))) < 0.8);
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
    const weight_choice one = choose_weight(circles, {.threads = 1}, {.with_resolution = true});
    const weight_choice four = choose_weight(circles, {.threads = 4}, {.with_resolution = true});
    BOOST_TEST(one.chosen != 0U);
    BOOST_TEST(match(one.resolution.value().result) > 0.95);
    BOOST_TEST(one.trials.back().held_out == four.trials.back().held_out);
    BOOST_TEST(one.resolution.value().result.communities() ==
               four.resolution.value().result.communities());
}

BOOST_AUTO_TEST_CASE(too_few_circles_support_no_choice) {
    for (const circle_set& circles : {circle_set(), one_circle(20)}) {
        const weight_choice choice = choose_weight(circles, {}, {.with_resolution = true});
        BOOST_TEST((!choice.supported && choice.chosen == 0 && choice.options.resolution == 1));
    }
}

BOOST_AUTO_TEST_CASE(what_suits_only_one_weight_is_refused) {
    BOOST_CHECK_THROW((void)choose_weight({one_circle(5), {.theta = 0.1}}), option_error);
    BOOST_CHECK_THROW((void)choose_weight(one_circle(5), {.objective = objective::constant_potts}),
                      option_error);
    BOOST_CHECK_THROW((void)choose_weight(cascade_set()), option_error);
}

BOOST_AUTO_TEST_CASE(the_resolution_stays_where_another_only_finds_noise) {
    const resolution_choice choice = choose_resolution(clubs_and_crowds(2, 0), {.seed = 3});
    BOOST_TEST(choice.result.communities() == club_labels(2));
    BOOST_TEST(choice.path.size() > 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
