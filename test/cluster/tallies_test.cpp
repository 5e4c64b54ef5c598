// The search by tallies, which takes over where circles are too large to list their pairs.

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <circlet/agreement.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/mix_networks.hpp>

#include "induce/tally_form.hpp"
#include "support/grouping.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

/// So few pairs that small data takes the tallies too, and its smallest circles stay in the rows.
constexpr double few_pairs = 3000;

network tallied(const circle_set& circles, circle_weight weight = circle_weight::jaccard) {
    network graph = induce_network(circles, {.weight = weight, .max_pair_work = few_pairs});
    BOOST_TEST_REQUIRE(detail::tally_form_of(graph.rows(), detail::workers(1)).has_value());
    return graph;
}

/// The quality that the search believes its last level to have.
double steering_quality(const network& graph, partition& found) {
    double quality = 0.0;
    const auto note = [&](const level_event& level) {
        quality = level.quality;
        found.clear();
        for (const index_type node : level.nodes) found.push_back(level.communities[node]);
        return control::proceed;
    };
    static_cast<void>(find_communities(graph, {}, {.finish_level = note}));
    return quality;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tallies)

BOOST_AUTO_TEST_CASE(they_are_exact_for_the_measures_that_are_products) {
    for (const bool strengths : {false, true}) {
        const circle_set circles = liked_items(1, 500, strengths);
        for (const circle_weight weight :
             {circle_weight::count, circle_weight::newman, circle_weight::cosine}) {
            partition found;
            const double quality = steering_quality(tallied(circles, weight), found);
            const double exact = plain_modularity(plain_induce(circles, {.weight = weight}), found);
            BOOST_TEST(std::abs(quality - exact) < 1e-5);
        }
    }
}

BOOST_AUTO_TEST_CASE(they_find_what_the_exact_search_does) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const circle_set circles = liked_items(seed, 1500, seed % 2 == 1);
        const network exact = induce_network(circles, {.exact = true});
        const double best = find_communities(exact, {.seed = seed}).modularity;
        for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
            const cluster_result found =
                find_communities(tallied(circles), {.seed = seed, .algorithm = method});
            BOOST_TEST(modularity(exact, found.communities()) > best - 0.002);
        }
    }
}

BOOST_AUTO_TEST_CASE(small_communities_survive_a_circle_that_holds_everyone) {
    constexpr index_type count = 40000;
    circle_set_builder builder;
    const index_type everyone = builder.add_circle();
    for (index_type member = 0; member < count; ++member) {
        const std::string id = std::to_string(100000 + member);
        builder.add_membership(everyone, id);
        // Two of their group's four circles, so that a group is not one class of twins.
        for (const index_type step : {0, 1}) {
            const index_type circle = member / 8 * 4 + (member + step) % 4;
            builder.add_membership(builder.add_circle({}, std::to_string(circle)), id);
        }
    }
    const network graph = induce_network(std::move(builder).build());
    BOOST_TEST_REQUIRE(detail::tally_form_of(graph.rows(), detail::workers(1)).has_value());

    partition groups(count);
    for (index_type member = 0; member < count; ++member) groups[member] = member / 8;
    BOOST_TEST((find_communities(graph).communities() == groups));
}

BOOST_AUTO_TEST_CASE(every_control_holds) {
    const circle_set circles = liked_items(5, 900);
    const plain_graph plain = plain_induce(circles);
    const network graph = tallied(circles);

    cluster_options pinned{.initial = partition(900, no_index), .fixed = std::vector(900, false)};
    for (index_type member = 0; member < 12; ++member) {
        pinned.initial[member] = member % 3;
        pinned.fixed[member] = true;
    }
    const partition around_fixed = find_communities(graph, pinned).communities();
    for (index_type member = 0; member < 12; ++member)
        BOOST_TEST(around_fixed[member] == member % 3);

    const cluster_result limited = find_communities(graph, {.min_size = 5, .max_size = 30});
    BOOST_TEST(community_sizes(limited.communities()).front() <= 30U);
    BOOST_TEST(limited.community_count < 60U);

    const cluster_result fast = find_communities(graph);
    const cluster_result fine = find_communities(graph, {.resolution = 4});
    BOOST_TEST(fine.community_count > 2 * fast.community_count);
    const cluster_result best = find_communities(graph, {.effort = effort::best});
    BOOST_TEST(best.modularity > fast.modularity - 0.001);
    for (const cluster_result* found : {&limited, &fast, &fine, &best})
        BOOST_TEST(connected_part_count(plain, found->communities()) == found->community_count);
}

BOOST_AUTO_TEST_CASE(ties_mix_with_large_circles) {
    const circle_set circles = liked_items(6, 800);
    const auto mixed = [](const network& graph) {
        return mix_networks(graph, planted_graph(7, 900, 9, 4, 0.2).compact(), {.share = 0.5});
    };
    const network exact = mixed(induce_network(circles, {.exact = true}));
    const partition found = find_communities(mixed(tallied(circles))).communities();
    BOOST_TEST(modularity(exact, found) > find_communities(exact).modularity - 0.005);
}

BOOST_AUTO_TEST_CASE(a_clique_is_one_community_from_any_start) {
    for (const double pair_limit : {0.0, few_pairs}) {
        const network graph = induce_network(one_circle(8000), {.max_pair_work = pair_limit});
        const partition fours = find_communities(graph, {.max_size = 4}).communities();
        for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
            const cluster_result found =
                find_communities(graph, {.algorithm = method, .initial = fours});
            BOOST_TEST(found.community_count == 1U);
            BOOST_TEST(found.levels.size() < 8U);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
