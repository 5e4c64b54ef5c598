#include <boost/test/unit_test.hpp>

#include <map>
#include <set>
#include <string>
#include <vector>

#include <circlet/cascade_set.hpp>
#include <circlet/chance.hpp>
#include <circlet/find_communities.hpp>

#include "support/random.hpp"

namespace circlet::test {
namespace {

/// Circles of `size` draws, each within one of `groups` groups of `group_size` members.
circle_set planted_circles(std::size_t count, std::size_t size, std::size_t groups,
                           std::size_t group_size, std::uint64_t seed) {
    detail::random_stream random(seed);
    std::vector<circle> circles(count);
    for (std::size_t nth = 0; nth < count; ++nth) {
        circles[nth].members.resize(size);
        for (std::string& id : circles[nth].members) {
            id = std::to_string(group_size * (nth % groups) + random.below(group_size));
        }
    }
    return circle_set(circles);
}

/// Each pair is an edge with the probability `inside` within a group of ten, else `outside`.
compact_graph planted_edges(index_type size, double inside, double outside, std::uint64_t seed) {
    detail::random_stream random(seed);
    std::vector<edge_ends> edges;
    std::vector<double> weights;
    for (index_type u = 0; u < size; ++u) {
        for (index_type v = 0; v <= u; ++v) {
            if (random.fraction() >= (u / 10 == v / 10 ? inside : outside)) continue;
            edges.push_back({u, v});
            weights.push_back(1 + random.below(5));
        }
    }
    return {size, edges, weights};
}

template <class T>
std::multiset<T> unordered(std::span<const T> values) {
    return {values.begin(), values.end()};
}

std::multiset<std::pair<index_type, double>> strengths_by_member(const circle_set& circles) {
    std::multiset<std::pair<index_type, double>> all;
    for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
        for (std::size_t nth = 0; nth < circles.members_of(circle).size(); ++nth) {
            all.emplace(circles.members_of(circle)[nth], circles.strengths_of(circle)[nth]);
        }
    }
    return all;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tests_against_chance)

BOOST_AUTO_TEST_CASE(strengths_stay_with_their_members) {
    detail::random_stream random(1);
    std::vector<circle> listed(60);
    for (circle& each : listed) {
        // Dense enough for most members and circles to be hubs.
        for (int member = 0; member < 60; ++member) {
            if (random.fraction() < 0.4) continue;
            each.members.push_back(std::to_string(member));
            each.strengths.push_back(1 + random.below(1000));
        }
    }
    const circle_set circles(listed);
    const circle_set shuffled = shuffle_circles(circles);
    BOOST_TEST(!std::ranges::equal(shuffled.members_of(0), circles.members_of(0)));
    BOOST_TEST((strengths_by_member(shuffled) == strengths_by_member(circles)));
}

BOOST_AUTO_TEST_CASE(shuffled_edges_keep_degrees_loops_and_weights) {
    for (const double density : {0.05, 0.4, 0.9}) {
        const compact_graph graph = planted_edges(80, density, density, 3);
        const compact_graph shuffled = shuffle_edges(graph, 1);
        BOOST_TEST(!std::ranges::equal(shuffled.targets(), graph.targets()));
        BOOST_TEST(std::ranges::equal(shuffled.offsets(), graph.offsets()));
        BOOST_TEST(std::ranges::equal(shuffled.loops(), graph.loops()));
        BOOST_TEST((unordered(shuffled.weights()) == unordered(graph.weights())));
    }
}

BOOST_AUTO_TEST_CASE(every_graph_with_the_same_degrees_is_as_likely) {
    // Six vertices of degree 2 make a ring in 60 ways, and two triangles in 10.
    const compact_graph triangles(
        6, std::vector<edge_ends>{{0, 1}, {1, 2}, {0, 2}, {3, 4}, {4, 5}, {3, 5}});
    std::map<std::vector<std::multiset<index_type>>, int> draws;
    for (std::uint64_t seed = 0; seed < 7000; ++seed) {
        const compact_graph shuffled = shuffle_edges(triangles, seed);
        std::vector<std::multiset<index_type>> rows;
        for (std::size_t u = 0; u < 6; ++u) {
            rows.push_back(unordered(shuffled.targets().subspan(2 * u, 2)));
        }
        ++draws[rows];
    }
    BOOST_TEST(draws.size() == 70U);
    // The standard deviation is 10.
    for (const auto& [rows, count] : draws) BOOST_TEST(std::abs(count - 100) < 40);
}

BOOST_AUTO_TEST_CASE(the_p_values_of_random_inputs_are_uniform) {
    std::vector<chance_level> levels;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const circle_set circles = planted_circles(5 + seed % 8, 6, 1, 15 + seed % 25, seed);
        levels.push_back(circles_by_chance(circles, {}, {.seed = seed}));
        levels.push_back(
            graph_by_chance(planted_edges(15 + seed % 10, 0.2, 0.2, seed), {.seed = seed}));
    }
    const auto up_to = [&](double p) {
        return std::ranges::count_if(levels, [p](const auto& each) { return each.p_value <= p; });
    };
    // 0.2, 10 and 100 are expected, with standard deviations of 0.4, 3 and 7.
    BOOST_TEST(up_to(chance_level::real_p) <= 1);
    BOOST_TEST(std::abs(up_to(0.05) - 10) <= 7);
    BOOST_TEST(std::abs(up_to(0.5) - 100) <= 21);
}

BOOST_AUTO_TEST_CASE(small_planted_groups_beat_every_one_of_many_shuffles) {
    for (const chance_level& level : {circles_by_chance(planted_circles(12, 6, 4, 8, 1)),
                                      graph_by_chance(planted_edges(30, 0.7, 0.03, 1))}) {
        BOOST_TEST(level.runs == 999U);
        BOOST_TEST(level.p_value == 1.0 / 1000);
        BOOST_TEST(!level.extrapolated);
        BOOST_TEST(level.observed > level.on_induced + 3 * level.spread);
        BOOST_TEST(describe_figures(level).ends_with("none reached it (p = 0.001)."));
    }
}

BOOST_AUTO_TEST_CASE(a_clear_lead_on_large_data_takes_few_shuffles_and_says_so) {
    const chance_level level = circles_by_chance(planted_circles(6000, 4, 20, 200, 1));
    BOOST_TEST(level.runs <= 4U);
    BOOST_TEST(level.beats_chance());
    BOOST_TEST(describe_figures(level).ends_with("(p < 0.001, extrapolated from their spread)."));
}

BOOST_AUTO_TEST_CASE(a_start_and_fixed_members_do_not_sway_the_test) {
    const circle_set circles = planted_circles(10, 6, 1, 30, 2);
    cluster_options options{.initial = find_communities(induce_network(circles)).communities()};
    options.fixed.assign(circles.member_count(), true);
    BOOST_TEST(describe_figures(circles_by_chance(circles, {}, options)) ==
               describe_figures(circles_by_chance(circles)));
}

BOOST_AUTO_TEST_CASE(evidence_that_no_shuffle_changes_has_p_of_one) {
    const cascade_set one_date({{"x", {{"a", 1}, {"b", 1}}}, {"y", {{"c", 1}, {"d", 1}}}});
    const chance_level level = cascades_by_chance(one_date);
    BOOST_TEST(level.on_induced == 0.5);
    BOOST_TEST(level.spread == 0.0);
    BOOST_TEST(level.p_value == 1.0);
    BOOST_TEST(describe_verdict(level).starts_with("Shuffling does not change the score"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
