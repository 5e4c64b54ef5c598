#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <circlet/agreement.hpp>
#include <circlet/cascade_checks.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/edge_stream.hpp>
#include <circlet/error.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/measure.hpp>
#include <circlet/mix_networks.hpp>
#include <circlet/read.hpp>

#include "model/row_source.hpp"
#include "row_checks.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"
#include "support/shared_data.hpp"

namespace circlet::test {
namespace {

constexpr std::array cascade_weights{cascade_weight::rank, cascade_weight::decay,
                                     cascade_weight::consecutive};

/// Few distinct times, so that many are equal.
std::vector<cascade> random_cascades(std::uint64_t seed) {
    detail::random_stream random(seed);
    std::vector<cascade> cascades(12);
    for (std::size_t nth = 0; nth < cascades.size(); ++nth) {
        cascades[nth].name = std::to_string(nth);
        cascades[nth].adoptions.resize(1 + random.below(30));
        for (adoption& each : cascades[nth].adoptions) {
            each = {std::to_string(random.below(40)), 0.7 * random.below(12)};
        }
    }
    return cascades;
}

double plain_cascade_weight(std::span<const double> times, double early, double late,
                            const cascade_options& options) {
    const auto between = [&](auto from) {
        return std::ranges::count_if(times, [&](double time) { return from(time) && time < late; });
    };
    if (options.weight == cascade_weight::rank) {
        return 1 / std::max<double>(1, between([&](double time) { return time >= early; }));
    }
    const bool successive = between([&](double time) { return time > early; }) == 0;
    if (options.weight == cascade_weight::consecutive && !successive) return 0;
    return std::exp((early - late) / options.tau);
}

pair_weights plain_cascade_weights(const cascade_set& cascades, const cascade_options& options) {
    pair_weights weights;
    for (std::size_t nth = 0; nth < cascades.cascade_count(); ++nth) {
        const auto adopters = cascades.adopters_of(nth);
        const auto times = cascades.times_of(nth);
        for (std::size_t late = 0; late < times.size(); ++late) {
            for (std::size_t early = 0; early < late; ++early) {
                weights[std::minmax(adopters[early], adopters[late])] +=
                    plain_cascade_weight(times, times[early], times[late], options);
            }
        }
    }
    std::erase_if(weights, [&](const auto& edge) { return edge.second <= options.theta; });
    return weights;
}

/// Ids that sort as their numbers do.
std::string padded(std::size_t number) {
    return std::to_string(1'000'000 + number);
}

/// The independent cascade model with exponential delays, on the edges of `graph`.
cascade_set simulate(const plain_graph& graph, double chance, std::size_t count) {
    std::vector<std::vector<index_type>> neighbours(graph.vertex_count);
    for (const auto& [source, target] : graph.ends) {
        neighbours[source].push_back(target);
        neighbours[target].push_back(source);
    }
    detail::random_stream random(count);
    std::vector<cascade> cascades(count);
    for (std::size_t nth = 0; nth < count; ++nth) {
        std::set<std::pair<double, index_type>> exposed{{0.0, nth % graph.vertex_count}};
        std::set<index_type> adopted;
        while (!exposed.empty()) {
            const auto [time, member] = exposed.extract(exposed.begin()).value();
            if (!adopted.insert(member).second) continue;
            cascades[nth].adoptions.push_back({padded(member), time});
            for (const index_type next : neighbours[member]) {
                if (random.fraction() >= chance) continue;
                exposed.emplace(time - std::log(1 - random.fraction()), next);
            }
        }
    }
    return cascade_set(cascades);
}

cascade all_at_once(std::size_t size) {
    cascade all;
    for (std::size_t member = 0; member < size; ++member) all.adoptions.push_back({padded(member)});
    return all;
}

BOOST_AUTO_TEST_SUITE(cascade_evidence)

BOOST_AUTO_TEST_CASE(equal_times_share_a_rank) {
    const cascade_set cascades({{"c", {{"a", 1}, {"b", 2}, {"c", 2}, {"d", 9}}}});
    check_close(
        weights_of(induce_network(cascades)),
        {{{0, 1}, 1}, {{0, 2}, 1}, {{0, 3}, 1. / 3}, {{1, 2}, 1}, {{1, 3}, .5}, {{2, 3}, .5}});
}

BOOST_AUTO_TEST_CASE(every_weight_equals_its_definition) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const cascade_set cascades(random_cascades(seed));
        for (const cascade_weight weight : cascade_weights) {
            const cascade_options options{.theta = seed % 2 == 0 ? 0.0 : 0.77,
                                          .weight = weight,
                                          .tau = weight == cascade_weight::rank ? 0.0 : 2.0};
            check_close(weights_of(induce_network(cascades, options)),
                        plain_cascade_weights(cascades, options));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_narrow_window_keeps_rows_symmetric_and_free_of_row_order) {
    std::vector<cascade> listed = random_cascades(1);
    const cascade_set cascades(listed);
    std::ranges::reverse(listed);
    for (cascade& each : listed) std::ranges::reverse(each.adoptions);
    for (const cascade_weight weight : cascade_weights) {
        const cascade_options options{.weight = weight, .window = 2};
        const network graph = induce_network(cascades, options);
        check_rows(graph);
        BOOST_CHECK(weights_of(graph) == weights_of(induce_network(cascade_set(listed), options)));
    }
}

BOOST_AUTO_TEST_CASE(the_window_counts_adopters_even_on_one_date) {
    const cascade_set cascades({all_at_once(20'000)});
    for (const cascade_weight weight : cascade_weights) {
        BOOST_TEST(count_edges(induce_network(cascades, {.weight = weight})) ==
                   20'000U * 64 - 64 * 65 / 2);
    }
}

BOOST_AUTO_TEST_CASE(ids_do_not_pair_members_of_one_date) {
    const cascade_set cascades(std::vector(10, all_at_once(1000)));
    partition halves(1000, 0);
    std::fill(halves.begin() + 500, halves.end(), 1);
    BOOST_TEST(std::abs(modularity(induce_network(cascades, {.window = 8}), halves)) < 0.01);
}

BOOST_AUTO_TEST_CASE(a_weight_that_underflows_is_no_edge) {
    const cascade sparse{"", {{"a", -1e308}, {"b", 0}, {"c", 1}, {"d", 1e308}}};
    for (const int copies : {1, 3}) {
        const network graph = induce_network(cascade_set(std::vector(copies, sparse)),
                                             {.weight = cascade_weight::decay, .tau = 1});
        check_rows(graph);
        check_close(weights_of(graph), {{{1, 2}, copies * std::exp(-1.0)}});
    }
}

BOOST_AUTO_TEST_CASE(a_stray_date_does_not_move_tau) {
    cascade weekly{"c", {{"stray", -1e9}}};
    for (int week = 0; week < 20; ++week) weekly.adoptions.push_back({padded(week), 7.0 * week});
    BOOST_TEST(default_tau(cascade_set({weekly})) == 7.0);
    BOOST_TEST(default_tau(cascade_set({all_at_once(3)})) == 1.0);
}

BOOST_AUTO_TEST_CASE(options_that_make_no_sense_are_refused) {
    for (const cascade_options& options :
         {cascade_options{.theta = -1}, cascade_options{.tau = 1}, cascade_options{.window = 0},
          cascade_options{.weight = cascade_weight::decay, .tau = -1}}) {
        BOOST_CHECK_THROW((void)induce_network(cascade_set(), options), option_error);
    }
}

BOOST_AUTO_TEST_CASE(shuffling_keeps_each_cascades_members_and_times) {
    const cascade_set cascades(random_cascades(2));
    const cascade_set shuffled = shuffle_times(cascades, 1);
    BOOST_CHECK(shuffled != cascades);
    for (std::size_t nth = 0; nth < cascades.cascade_count(); ++nth) {
        BOOST_TEST(std::ranges::equal(shuffled.times_of(nth), cascades.times_of(nth)));
        BOOST_TEST(
            std::ranges::is_permutation(shuffled.adopters_of(nth), cascades.adopters_of(nth)));
    }
}

BOOST_AUTO_TEST_CASE(communities_that_are_only_dates_are_exposed) {
    cascade story;
    partition by_date;
    partition across_dates;
    for (index_type member = 0; member < 300; ++member) {
        story.adoptions.push_back({padded(member), 1.0 * member});
        by_date.push_back(member / 100);
        across_dates.push_back(member % 3);
    }
    const cascade_set cascades({story});
    BOOST_TEST(activity_cohorts(cascades, 3) == by_date);
    BOOST_CHECK_CLOSE(cohort_agreement(cascades, by_date).ami, 1.0, 1e-9);
    BOOST_TEST(cohort_agreement(cascades, across_dates).ami < 0.01);
    BOOST_TEST(!cohort_agreement(cascade_set({all_at_once(3)}), partition(3, 0)).suspicious());
}

BOOST_AUTO_TEST_CASE(planted_communities_are_recovered_from_simulated_cascades) {
    const cascade_set cascades = simulate(planted_graph(1, 400, 8, 6, 0.1), 0.1, 1200);
    partition planted;
    for (index_type member = 0; member < 400; ++member) planted.push_back(member % 8);
    for (const cascade_weight weight : cascade_weights) {
        const cluster_result found = find_communities(induce_network(cascades, {.weight = weight}));
        const double ari = measure_agreement(found.communities(), planted).ari;
        BOOST_TEST_MESSAGE("ARI " << ari << ", adoptions " << cascades.adoption_count());
        BOOST_TEST(ari >= 0.9);
        BOOST_TEST(found.modularity > chance_modularity(cascades, {.weight = weight}));
    }
}

BOOST_AUTO_TEST_CASE(christianity_cascades_find_communities_of_the_true_ties,
                     *needs_shared_data()) {
    const cascade_set cascades = read_cascades(shared_data("cascades/christianity-cascades.csv"));
    const named_graph all =
        read_compact_graph(shared_data("cascades/christianity-edges.csv"), cascades.members(), {});
    name_table outsiders;
    for (std::size_t nth = cascades.member_count(); nth < all.names.size(); ++nth) {
        outsiders.push_back(all.names[nth]);
    }
    const named_graph ties = align(all, cascades.members(), outsiders);
    std::vector<double> scores;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        scores.push_back(modularity(
            ties.graph, find_communities(induce_network(cascades), {.seed = seed}).communities()));
    }
    std::ranges::sort(scores);
    BOOST_TEST_MESSAGE("median Q " << scores[2]);
    BOOST_TEST(scores[2] >= 0.17);
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(mixed_layers)

void add_layer(pair_weights& sums, const network& layer, double total) {
    const double scale = total / measure(layer, {}).total_weight;
    for (const auto& [pair, weight] : weights_of(layer)) {
        if (scale > 0) sums[pair] += scale * weight;
    }
}

BOOST_AUTO_TEST_CASE(each_layer_gets_its_share_of_the_weight) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const network circles = induce_network(random_circles(seed, 60, 8, 25));
        const auto count = static_cast<index_type>(circles.member_count() + 5);
        plain_graph sparse{count};
        detail::random_stream random(seed);
        for (int tie = 0; tie < 15; ++tie)
            sparse.add(random.below(count), random.below(count), 2.0);
        sparse.add(1, 1, 3.0);
        const network ties = sparse.compact();

        for (const double share : {0.0, 0.2, 1.0}) {
            pair_weights expected;
            add_layer(expected, circles, share * 33);
            add_layer(expected, ties, (1 - share) * 33);
            const network mixed = mix_networks(circles, ties, {.share = share});
            check_close(weights_of(mixed), expected);
            check_rows(mixed);
            BOOST_TEST(mixed.member_count() == count);
            BOOST_TEST(mixed.rows().classes().count() < count);
        }
    }
}

BOOST_AUTO_TEST_CASE(someone_in_no_circle_is_placed_by_their_ties) {
    const circle_set circles({{.members = {"a", "b", "c"}}, {.members = {"d", "e", "f"}}});
    plain_graph ties = bridge();
    ties.vertex_count = 7;
    ties.add(6, 4);
    BOOST_TEST(
        find_communities(mix_networks(induce_network(circles), ties.compact())).communities() ==
        (partition{1, 1, 1, 0, 0, 0, 0}));
}

BOOST_AUTO_TEST_CASE(a_layer_with_no_edges_leaves_the_other) {
    const network none = plain_graph{6}.compact();
    const network some = bridge().compact();
    for (const network& mixed : {mix_networks(none, some), mix_networks(some, none)}) {
        BOOST_CHECK_CLOSE(find_communities(mixed).modularity, 5.0 / 14, 1e-9);
    }
    BOOST_CHECK_THROW((void)mix_networks(some, some, {.share = 1.5}), option_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
