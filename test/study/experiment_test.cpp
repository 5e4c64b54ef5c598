#include <boost/test/unit_test.hpp>

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <circlet/chance.hpp>
#include <circlet/compact_graph.hpp>
#include <circlet/compare.hpp>
#include <circlet/error.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/histogram.hpp>
#include <circlet/sweep.hpp>

#include "induce/derived_rows.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

circle_set circles_of_four_owners(std::uint64_t seed) {
    detail::random_stream random(seed);
    std::vector<circle> circles(40);
    for (circle& each : circles) {
        const index_type owner = random.below(4);
        each.owner = std::string(owner, 'o');
        each.members.resize(random.below(30));
        for (std::string& id : each.members) id = std::to_string(40 * owner + random.below(70));
    }
    return circle_set(circles);
}

std::map<std::pair<std::string_view, index_type>, int> circle_counts(const circle_set& circles) {
    std::map<std::pair<std::string_view, index_type>, int> counts;
    for (std::size_t nth = 0; nth < circles.circle_count(); ++nth) {
        for (const index_type member : circles.members_of(nth)) {
            ++counts[{circles.owner_of(nth), member}];
        }
    }
    return counts;
}

/// The circles {a, b, c} and {d, e, f}.
network two_circles() {
    return induce_network(circle_set({{.members = {"a", "b", "c"}}, {.members = {"d", "e", "f"}}}));
}

/// The triangle a, b, g; the tie c-d; and the tie e-h. Nobody is tied to f.
compact_graph ties_of_two_circles() {
    return {8, std::vector<edge_ends>{{0, 1}, {0, 6}, {1, 6}, {2, 3}, {4, 7}}};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(chance_levels)

BOOST_AUTO_TEST_CASE(a_shuffle_keeps_sizes_and_each_members_count_with_each_owner) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const circle_set circles = circles_of_four_owners(seed);
        const circle_set shuffled = shuffle_circles(circles, seed);
        BOOST_TEST(!(shuffled == circles));
        BOOST_TEST((shuffled == shuffle_circles(circles, seed)));
        BOOST_TEST((shuffled.members() == circles.members()));
        BOOST_TEST((circle_counts(shuffled) == circle_counts(circles)));
        for (std::size_t nth = 0; nth < circles.circle_count(); ++nth) {
            BOOST_TEST(shuffled.members_of(nth).size() == circles.members_of(nth).size());
        }
    }
}

BOOST_AUTO_TEST_CASE(every_arrangement_is_as_likely_as_any_other) {
    // Circles of 2, 2 and 1 over members in 2, 2 and 1 circles can be arranged in five ways.
    const circle_set circles({{"", "x", {"a", "b"}}, {"", "y", {"a", "b"}}, {"", "z", {"c"}}});
    std::map<partition, int> draws;
    for (std::uint64_t seed = 0; seed < 5000; ++seed) {
        const circle_set shuffled = shuffle_circles(circles, seed);
        partition seats;
        for (std::size_t nth = 0; nth < 3; ++nth) {
            seats.insert(seats.end(), shuffled.members_of(nth).begin(),
                         shuffled.members_of(nth).end());
        }
        ++draws[seats];
    }
    BOOST_TEST(draws.size() == 5U);
    // The standard deviation is 28.
    for (const auto& [seats, count] : draws) BOOST_TEST(std::abs(count - 1000) < 120);
}

BOOST_AUTO_TEST_CASE(sparse_circles_are_mixed_through_though_they_get_one_round) {
    constexpr index_type pair_count = 50000;
    std::vector<circle> pairs;
    for (index_type nth = 0; nth < pair_count; ++nth) {
        pairs.push_back({.members = {std::to_string(nth) + "a", std::to_string(nth) + "b"}});
    }
    const circle_set shuffled = shuffle_circles(circle_set(pairs));
    std::size_t still_paired = 0;
    std::size_t still_in_first_half = 0;
    for (index_type nth = 0; nth < pair_count; ++nth) {
        const std::span<const index_type> members = shuffled.members_of(nth);
        still_paired += members[0] / 2 == members[1] / 2 ? 1 : 0;
        if (nth >= pair_count / 2) continue;
        for (const index_type member : members) still_in_first_half += member < pair_count ? 1 : 0;
    }
    // The means are 0.5 and 25,000, and the second has a standard deviation of 79.
    BOOST_TEST(still_paired < 6U);
    BOOST_TEST(std::abs(static_cast<double>(still_in_first_half) - 25000) < 320);
}

BOOST_AUTO_TEST_CASE(nothing_shuffles_to_nothing) {
    BOOST_TEST(circles_by_chance(circle_set()).on_induced == 0.0);
}

BOOST_AUTO_TEST_CASE(chance_falls_well_below_a_planted_structure) {
    detail::random_stream random(5);
    std::vector<circle> circles(200);
    for (std::size_t nth = 0; nth < circles.size(); ++nth) {
        circles[nth].members.resize(6);
        for (std::string& id : circles[nth].members) {
            id = std::to_string(25 * (nth % 4) + random.below(25));
        }
    }
    const circle_set planted(circles);
    const network graph = induce_network(planted);
    const chance_level chance = circles_by_chance(planted, graph);
    BOOST_TEST(find_communities(graph).modularity > 0.74);
    BOOST_TEST(chance.on_induced < 0.25);
    BOOST_TEST(std::abs(chance.on_original.value()) < 0.05);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(histograms)

BOOST_AUTO_TEST_CASE(a_weight_on_a_bound_goes_to_the_bin_below) {
    std::vector<edge_ends> edges;
    std::vector<double> weights;
    for (index_type nth = 1; nth <= 100; ++nth) {
        edges.push_back({nth == 1 ? nth : 0, nth});
        weights.push_back(nth / 100.0);
    }
    const auto bins = weight_histogram(compact_graph(101, edges, weights), {.bins = 100});
    BOOST_TEST(bins.size() == 100U);
    for (const weight_bin& bin : bins) BOOST_TEST(bin.edges == 1U);
}

BOOST_AUTO_TEST_CASE(the_bins_above_a_theta_are_the_edges_that_it_keeps) {
    const circle_set circles = circles_of_four_owners(1);
    const std::vector<weight_bin> bins = weight_histogram(induce_network(circles));
    std::uint64_t above = 0;
    for (auto bin = bins.rbegin(); bin != bins.rend(); ++bin) {
        above += bin->edges;
        BOOST_TEST(above == find_communities(induce_network(circles, {bin->from})).edge_count);
    }
}

BOOST_AUTO_TEST_CASE(weights_above_one_stretch_the_bins) {
    const compact_graph path(4, std::vector<edge_ends>{{0, 1}, {1, 2}, {2, 3}},
                             std::vector{0.5, 3.0, 6.0});
    const std::vector<weight_bin> bins = weight_histogram(path, {.bins = 2});
    BOOST_TEST((bins.at(0).to == 3 && bins.at(0).edges == 2));
    BOOST_TEST((bins.at(1).to == 6 && bins.at(1).edges == 1));
    BOOST_CHECK_THROW(std::ignore = weight_histogram(path, {.bins = 0}), option_error);
}

BOOST_AUTO_TEST_CASE(a_huge_circle_is_counted_without_listing_its_pairs) {
    const network clique = induce_network(one_circle(100'000));
    BOOST_TEST(weight_histogram(clique).back().edges == 4'999'950'000U);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(sweeps)

BOOST_AUTO_TEST_CASE(each_row_is_what_a_run_of_its_own_gives) {
    const circle_set circles = circles_of_four_owners(2);
    const sweep_grid grid{.thetas = {0.5, 0.0, 0.25, 1.0}, .resolutions = {1.0, 3.0}};
    const std::vector<sweep_row> rows = sweep(induce_network(circles), grid, {.seed = 7});
    BOOST_TEST_REQUIRE(rows.size() == 8U);
    for (std::size_t nth = 0; nth < rows.size(); ++nth) {
        const sweep_row& row = rows[nth];
        const cluster_result alone =
            find_communities(induce_network(circles, {grid.thetas[nth / 2]}),
                             {.resolution = grid.resolutions[nth % 2], .seed = 7});
        BOOST_TEST(row.theta == grid.thetas[nth / 2]);
        BOOST_TEST(row.edges == alone.edge_count);
        BOOST_TEST(row.communities == alone.community_count);
        BOOST_TEST(row.isolated == alone.isolated);
        BOOST_TEST(row.alone == alone.alone());
        BOOST_TEST(row.modularity == alone.modularity);
        BOOST_TEST((!row.baseline && !row.modularity_original));
    }
}

BOOST_AUTO_TEST_CASE(with_ties_each_row_is_scored_on_them_too) {
    const std::vector<sweep_row> rows = sweep(two_circles(), ties_of_two_circles(), {{0.0, 1.0}});
    BOOST_CHECK_CLOSE(rows.at(0).modularity_original.value(), 0.2 - 0.34, 1e-10);
    BOOST_CHECK_CLOSE(rows.at(1).modularity_original.value(), -0.16, 1e-10);
    BOOST_CHECK_CLOSE(rows.at(1).baseline.value(), 1 - 0.44, 1e-10);
    BOOST_TEST(rows.at(1).isolated == 6U);
}

BOOST_AUTO_TEST_CASE(rows_are_kept_only_if_they_fit) {
    const auto rows = induce_network(circles_of_four_owners(3)).shared_rows();
    const detail::workers pool(2);
    BOOST_TEST((detail::keep_rows(rows, 1000, pool) == rows));
    BOOST_TEST((detail::keep_rows(rows, 1'000'000, pool) != rows));
}

BOOST_AUTO_TEST_CASE(a_negative_theta_is_refused) {
    BOOST_CHECK_THROW(std::ignore = sweep(two_circles(), {{0.0, -0.1}}), option_error);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(comparisons)

BOOST_AUTO_TEST_CASE(both_partitions_are_scored_on_both_graphs) {
    const comparison result = compare(two_circles(), ties_of_two_circles());
    BOOST_CHECK_CLOSE(result.circles.on_induced, 0.5, 1e-10);
    BOOST_CHECK_CLOSE(result.circles.on_original, 0.2 - 0.34, 1e-10);
    BOOST_CHECK_CLOSE(result.circles.on_covered, 0.5 - 10. / 16, 1e-10);
    BOOST_CHECK_CLOSE(result.baseline.on_induced, 1. / 6 - 10. / 36, 1e-10);
    BOOST_CHECK_CLOSE(result.baseline.on_original, 1 - 0.44, 1e-10);
    BOOST_CHECK_CLOSE(result.baseline.on_covered, 0.5, 1e-10);
    BOOST_TEST((result.circles.community_count == 2 && result.baseline.community_count == 3));
    BOOST_TEST((result.induced.members == 6 && result.induced.edges == 6));
    BOOST_TEST((result.original.members == 7 && result.original.edges == 5));
    BOOST_TEST((result.covered.members == 5 && result.covered.edges == 2));
    // Of ten pairs, four are together in the circles, two in the baseline, and one in both.
    BOOST_CHECK_CLOSE(result.agreement.ari, (1 - 0.8) / (3 - 0.8), 1e-10);
}

BOOST_AUTO_TEST_CASE(the_resolution_of_the_potts_model_is_not_that_of_any_modularity) {
    const comparison result = compare(two_circles(), two_circles(),
                                      {.resolution = 0.1, .objective = objective::constant_potts});
    for (const compared_partition& each : {result.circles, result.baseline}) {
        BOOST_TEST((each.on_induced == 0.5 && each.on_original == 0.5 && each.on_covered == 0.5));
    }
}

BOOST_AUTO_TEST_CASE(an_original_graph_that_lacks_members_is_refused) {
    BOOST_CHECK_THROW(std::ignore = compare(two_circles(), compact_graph(5, {})), input_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
