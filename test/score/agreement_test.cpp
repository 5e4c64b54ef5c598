#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include <circlet/agreement.hpp>

#include "support/random.hpp"

namespace circlet::test {
namespace {

double mutual_information(const partition& first, const partition& second) {
    std::map<std::pair<index_type, index_type>, double> cells;
    for (std::size_t i = 0; i < first.size(); ++i) ++cells[{first[i], second[i]}];
    const auto n = static_cast<double>(first.size());
    double sum = 0;
    for (const auto& [labels, count] : cells) {
        const auto a = std::count(first.begin(), first.end(), labels.first);
        const auto b = std::count(second.begin(), second.end(), labels.second);
        sum += count / n * std::log(count * n / static_cast<double>(a * b));
    }
    return sum;
}

double rand_index(const partition& first, const partition& second) {
    double agreeing = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            agreeing += (first[i] == first[j]) == (second[i] == second[j]) ? 1 : 0;
        }
    }
    return agreeing / (static_cast<double>(first.size() * (first.size() - 1)) / 2);
}

/// (score - its mean over every arrangement of the second labels) / (best - that mean)
template <class Score>
double adjusted(const Score& score, double best, const partition& first, partition second) {
    const double observed = score(first, second);
    std::sort(second.begin(), second.end());
    double sum = 0;
    double count = 0;
    do {
        sum += score(first, second);
        ++count;
    } while (std::next_permutation(second.begin(), second.end()));
    return (observed - sum / count) / (best - sum / count);
}

best_match match(const partition& communities, const std::vector<partition>& groups) {
    return best_match_f1(communities,
                         std::vector<std::span<const index_type>>(groups.begin(), groups.end()));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(agreement_of_partitions)

BOOST_AUTO_TEST_CASE(small_cases_are_as_worked_out_by_hand) {
    const agreement crossed = measure_agreement(partition{0, 0, 1, 1}, partition{0, 1, 0, 1});
    BOOST_TEST(crossed.ari == -0.5);
    BOOST_CHECK_SMALL(crossed.nmi, 1e-15);
    BOOST_CHECK_CLOSE(crossed.ami, -0.5, 1e-10);

    const agreement opposite = measure_agreement(partition{0, 0, 0, 0}, partition{0, 1, 2, 3});
    BOOST_TEST((opposite.nmi == 0 && opposite.ami == 0 && opposite.ari == 0));

    const agreement refined = measure_agreement(partition{0, 0, 1, 1}, partition{0, 1, 2, 3});
    BOOST_CHECK_CLOSE(refined.nmi, 2. / 3, 1e-10);
    BOOST_TEST((refined.ami == 0 && refined.ari == 0));
}

BOOST_AUTO_TEST_CASE(the_same_partition_under_other_labels_scores_one) {
    const std::vector<std::pair<partition, partition>> pairs{
        {{0, 0, 1}, {4'000'000'000, 4'000'000'000, 7}}, {{0, 1, 2}, {2, 0, 1}}, {{5, 5}, {0, 0}}};
    for (const auto& [first, second] : pairs) {
        const agreement same = measure_agreement(first, second);
        BOOST_TEST((same.nmi == 1 && same.ami == 1 && same.ari == 1));
    }
}

BOOST_AUTO_TEST_CASE(only_members_that_both_place_count) {
    const agreement shared = measure_agreement(partition{0, no_index, 0, 1, 1, 1, 0},
                                               partition{0, 0, 1, no_index, 0, 1});
    BOOST_TEST(shared.members == 4U);
    BOOST_TEST(shared.ari == -0.5);
}

BOOST_AUTO_TEST_CASE(chance_is_the_mean_over_every_arrangement) {
    detail::random_stream random(4);
    for (int trial = 0; trial < 40; ++trial) {
        partition first{0, 0, 1};
        partition second{0, 1, 1};
        for (index_type more = random.below(6); more > 0; --more) {
            first.push_back(random.below(3));
            second.push_back(random.below(4));
        }
        const double entropy =
            (mutual_information(first, first) + mutual_information(second, second)) / 2;
        const agreement found = measure_agreement(first, second);
        BOOST_CHECK_SMALL(found.nmi - mutual_information(first, second) / entropy, 1e-11);
        BOOST_CHECK_SMALL(found.ami - adjusted(mutual_information, entropy, first, second), 1e-11);
        BOOST_CHECK_SMALL(found.ari - adjusted(rand_index, 1.0, first, second), 1e-11);
    }
}

BOOST_AUTO_TEST_CASE(large_partitions_score_as_in_scikit_learn) {
    partition first;
    partition second;
    for (index_type i = 0; i < 20'000; ++i) {
        first.push_back(static_cast<index_type>(std::sqrt(i)));
        second.push_back((i + i * i % 701) / 300);
    }
    // From scikit-learn 1.9.1.
    const agreement found = measure_agreement(first, second);
    BOOST_CHECK_SMALL(found.nmi - 0.6926551779568444, 1e-9);
    BOOST_CHECK_SMALL(found.ami - 0.6742033627921319, 1e-9);
    BOOST_CHECK_SMALL(found.ari - 0.2610542050486089, 1e-9);
}

BOOST_AUTO_TEST_CASE(many_small_communities_take_linear_time) {
    // Pairs against the fours that hold them. By chance a pair lies within a four 3 times in n - 1.
    constexpr index_type n = 400'000;
    partition pairs(n);
    partition fours(n);
    for (index_type i = 0; i < n; ++i) {
        pairs[i] = i / 2;
        fours[i] = i / 4;
    }
    const double together = 3.0 / (n - 1);
    BOOST_CHECK_SMALL(measure_agreement(pairs, fours).ami - (1 - together) / (1.5 - together),
                      1e-12);
}

BOOST_AUTO_TEST_CASE(best_match_f1_goes_both_ways) {
    const best_match found = match({0, 0, 0, 1, 1, 3}, {{0, 1}, {1, 2, 3, 4}, {}, {0, 8, 9}});
    BOOST_TEST(found.of_community.at(0).value() == 4. / 5);
    BOOST_TEST(found.of_community.at(1).value() == 4. / 6);
    BOOST_TEST(!found.of_community.at(2));
    BOOST_TEST(found.of_community.at(3).value() == 0.0);
    BOOST_CHECK_CLOSE(found.communities_to_groups.value(), (4. / 5 + 4. / 6) / 3, 1e-10);
    BOOST_CHECK_CLOSE(found.groups_to_communities.value(), (4. / 5 + 4. / 6 + 2. / 6) / 3, 1e-10);
    BOOST_TEST(!match({0}, {}).groups_to_communities);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
