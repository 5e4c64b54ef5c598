#include <boost/test/unit_test.hpp>

#include <cmath>
#include <stop_token>

#include <circlet/error.hpp>
#include <circlet/find_communities.hpp>

#include "support/plain_graph.hpp"

namespace circlet::test {
namespace {

partition by_member(const level_event& level) {
    partition labels;
    for (const index_type node : level.nodes) labels.push_back(level.communities[node]);
    return labels;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(events)

BOOST_AUTO_TEST_CASE(modularity_survives_aggregation_and_the_merging_of_twins) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const circle_set circles = random_circles(seed, 400, 120, 12);
        const plain_graph plain =
            seed % 2 == 0 ? planted_graph(seed, 400, 40, 3, 0.2, true) : plain_induce(circles);
        std::size_t highest = 0;
        const auto check = [&](const level_event& level) {
            BOOST_TEST(std::abs(level.quality - plain_modularity(plain, by_member(level))) < 1e-6);
            highest = std::max(highest, level.index);
            return control::proceed;
        };
        static_cast<void>(
            find_communities(seed % 2 == 0 ? network(plain.compact()) : induce_network(circles),
                             {.algorithm = seed < 5 ? algorithm::louvain : algorithm::leiden},
                             {.start_level = check, .finish_level = check}));
        BOOST_TEST(highest >= 2U);
    }
}

BOOST_AUTO_TEST_CASE(small_components_are_shown_on_every_level) {
    plain_graph plain = planted_graph(1, 3000, 150, 2, 0.3);
    for (index_type pair = 0; pair < 500; ++pair) plain.add(3000 + 3 * pair, 3001 + 3 * pair);
    plain.vertex_count = 4500;
    for (const algorithm method : {algorithm::louvain, algorithm::leiden}) {
        std::size_t highest = 0;
        const auto check = [&](const level_event& level) {
            const partition shown = by_member(level);
            BOOST_TEST(std::abs(level.quality - plain_modularity(plain, shown)) < 1e-6);
            BOOST_TEST(level.node_count == level.communities.size());
            BOOST_TEST(level.community_count == community_sizes(number_by_size(shown)).size());
            highest = std::max(highest, level.index);
            return control::proceed;
        };
        const cluster_result found = find_communities(
            plain.compact(), {.algorithm = method}, {.start_level = check, .finish_level = check});
        BOOST_TEST(highest >= 3U);
        for (const partition& level : found.levels) {
            BOOST_TEST(level[4497] == level[4498]);
            BOOST_TEST(std::ranges::count(level, level[4498]) == 2);
            BOOST_TEST(std::ranges::count(level, level[4499]) == 1);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_moves_of_a_level_lead_from_its_start_to_its_finish) {
    partition replayed;
    std::size_t moves = 0;
    const event_handlers handlers{
        .start_level =
            [&](const level_event& level) {
                replayed.assign(level.communities.begin(), level.communities.end());
            },
        .move_vertex =
            [&](const move_event& move) {
                BOOST_REQUIRE(std::exchange(replayed.at(move.node), move.to) == move.from);
                ++moves;
            },
        .finish_level =
            [&](const level_event& level) {
                BOOST_TEST(std::ranges::equal(replayed, level.communities));
                return control::proceed;
            }};
    static_cast<void>(
        find_communities(planted_graph(1, 20000, 100, 5, 0.3).compact(), {}, handlers));
    BOOST_TEST(moves > 10000U);
}

BOOST_AUTO_TEST_CASE(stopping_after_any_sweep_leaves_connected_communities) {
    const plain_graph plain = planted_graph(2, 600, 60, 2, 0.2);
    std::size_t last = 0;
    for (bool stopped = true; stopped; ++last) {
        std::size_t seen = 0;
        const cluster_result found =
            find_communities(plain.compact(), {}, {.finish_sweep = [&](const sweep_event&) {
                                 return seen++ == last ? control::stop : control::proceed;
                             }});
        stopped = found.stopped;
        BOOST_TEST(seen == (stopped ? last + 1 : last));
        BOOST_TEST(connected_part_count(plain, found.communities()) == found.community_count);
    }
    BOOST_TEST(last > 4U);
}

BOOST_AUTO_TEST_CASE(a_request_to_stop_cancels_before_the_next_sweep) {
    const compact_graph graph = planted_graph(3, 600, 60, 2, 0.2).compact();
    for (const effort level : {effort::fast, effort::best}) {
        std::stop_source source;
        std::size_t sweeps = 0;
        const event_handlers handlers{.finish_sweep = [&](const sweep_event&) {
            ++sweeps;
            source.request_stop();
            return control::proceed;
        }};
        BOOST_CHECK_THROW(static_cast<void>(find_communities(
                              graph, {.effort = level, .stop = source.get_token()}, handlers)),
                          cancelled);
        BOOST_TEST(sweeps == 1U);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
