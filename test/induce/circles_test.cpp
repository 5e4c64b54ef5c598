#include <boost/test/unit_test.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/induce_network.hpp>

#include "row_checks.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"
#include "support/row_accumulator.hpp"

namespace circlet::test {
namespace {

constexpr std::array all_measures{circle_weight::jaccard, circle_weight::cosine,
                                  circle_weight::overlap, circle_weight::count,
                                  circle_weight::newman};

pair_weights plain_weights(const circle_set& circles, const induce_options& options) {
    const plain_graph graph = plain_induce(circles, options);
    pair_weights weights;
    for (std::size_t edge = 0; edge < graph.ends.size(); ++edge) {
        weights[{graph.ends[edge].source, graph.ends[edge].target}] = graph.weights[edge];
    }
    return weights;
}

/// Mostly one strength, so that some twins remain.
circle_set with_random_strengths(const circle_set& circles, std::uint64_t seed) {
    detail::random_stream random(seed);
    std::vector<index_type> members;
    std::vector<double> strengths;
    for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
        for (const index_type member : circles.members_of(circle)) {
            members.push_back(member);
            strengths.push_back(random.below(4) == 0 ? 0.1 + 5 * random.fraction() : 0.7);
        }
    }
    return circles.with_memberships(members, strengths);
}

BOOST_AUTO_TEST_SUITE(strengths)

BOOST_AUTO_TEST_CASE(each_measure_takes_its_weighted_form) {
    const circle_set circles({{.members = {"a", "b"}, .strengths = {3, 1}},
                              {.members = {"a", "b", "c"}, .strengths = {4, 2, 1}},
                              {.members = {"b"}, .strengths = {2}}});
    const std::array expected{3.0 / 9, 11.0 / 15, 3.0 / 5, 11.0, 7.0};
    for (std::size_t nth = 0; nth < all_measures.size(); ++nth) {
        const pair_weights found =
            weights_of(induce_network(circles, {.weight = all_measures[nth]}));
        BOOST_CHECK_CLOSE(found.at({0, 1}), expected[nth], 1e-12);
    }
}

BOOST_AUTO_TEST_CASE(weights_equal_their_definitions_and_are_symmetric) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const circle_set circles = with_random_strengths(random_circles(seed, 80, 14, 30), seed);
        for (const circle_weight weight : all_measures) {
            const induce_options options{.theta = seed % 2 == 0 ? 0.0 : 0.613,
                                         .weight = weight,
                                         .max_circle_size = seed < 4 ? 0U : 20U};
            const network graph = induce_network(circles, options);
            check_close(weights_of(graph), plain_weights(circles, options));
            check_rows(graph);
        }
        BOOST_TEST(induce_network(circles).rows().classes().has_twins());
    }
}

BOOST_AUTO_TEST_CASE(weak_twins_with_no_edge_between_them_still_join_a_strong_member) {
    const circle_set circles({{.members = {"a", "b", "c", "hub"}, .strengths = {1, 1, 1, 9}}});
    const network graph = induce_network(circles, {.theta = 2, .weight = circle_weight::count});
    BOOST_TEST(count_edges(graph) == 3U);
    BOOST_TEST(find_communities(graph).community_count == 1U);
}

BOOST_AUTO_TEST_CASE(a_strength_whose_products_would_overflow_is_refused) {
    for (const double strength : {1e-200, 1e200}) {
        const circle_set circles({{.members = {"a", "b"}, .strengths = {1, strength}}});
        BOOST_CHECK_THROW((void)induce_network(circles), input_error);
    }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(row_memory)

BOOST_AUTO_TEST_CASE(hashed_sums_are_those_of_an_array_in_the_same_order) {
    constexpr index_type key_count = 200'000;
    detail::row_accumulator<double> hashed(key_count);
    detail::accumulator<double> plain(key_count);
    const auto drained = [](auto& sums) {
        std::vector<std::pair<index_type, double>> row;
        sums.drain([&](index_type key, double sum) { row.emplace_back(key, sum); });
        return row;
    };
    detail::random_stream random(1);
    // The last but one row is too long to hash.
    for (const index_type length : {0, 1, 300, 7, 5000, 40, 40'000, 9}) {
        for (index_type term = 0; term < length; ++term) {
            const index_type key = random.below(length) * 4999 % key_count;
            const double amount = 1 + random.fraction();
            hashed.add(key, amount);
            plain.add(key, amount);
        }
        BOOST_CHECK(std::ranges::equal(hashed.keys(), plain.keys()));
        BOOST_CHECK(drained(hashed) == drained(plain));
    }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(own_similarity)

BOOST_AUTO_TEST_CASE(jaccard_written_by_the_caller_gives_the_built_in_weights) {
    const auto jaccard = [](double shared, double a, double b) {
        return shared / (a + b - shared);
    };
    const circle_set plain = random_circles(3, 80, 14, 30);
    for (const circle_set& circles : {plain, with_random_strengths(plain, 1)}) {
        const network graph = induce_network(circles, {.theta = 0.2, .similarity = jaccard});
        BOOST_CHECK(weights_of(graph) == weights_of(induce_network(circles, {.theta = 0.2})));
        check_rows(graph);
    }
}

BOOST_AUTO_TEST_CASE(the_smaller_count_comes_first_and_zero_is_no_edge) {
    const circle_set circles(
        {{.members = {"a", "b", "c"}}, {.members = {"a"}}, {.members = {"a"}}});
    const network graph =
        induce_network(circles, {.similarity = [](double, double a, double b) { return b - a; }});
    check_close(weights_of(graph), {{{0, 1}, 2.0}, {{0, 2}, 2.0}});
    BOOST_TEST(find_communities(graph).community_count == 1U);
}

BOOST_AUTO_TEST_CASE(a_bad_value_is_an_error_that_names_the_arguments) {
    const circle_set circles({{.members = {"a", "b"}}, {.members = {"a"}}});
    for (const double bad : {-1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
        const induce_options options{.similarity = [bad](double, double, double) { return bad; }};
        BOOST_CHECK_EXCEPTION(
            (void)induce_network(circles, options), option_error, [](const error& refusal) {
                return std::string(refusal.what()).find("shared = 1, a = 1 and b = 2") !=
                       std::string::npos;
            });
    }
    const induce_options both{.weight = circle_weight::count,
                              .similarity = [](double shared, double, double) { return shared; }};
    BOOST_CHECK_THROW((void)induce_network(circles, both), option_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
