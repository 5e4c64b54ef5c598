#include <boost/test/unit_test.hpp>

#include <map>
#include <numeric>
#include <string>
#include <vector>

#include <circlet/cascade_network.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/error.hpp>
#include <circlet/explain.hpp>
#include <circlet/overlap.hpp>

#include "score/label_words.hpp"
#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

using texts = std::vector<std::string>;

texts labels_of(const std::vector<trait>& traits) {
    texts labels;
    for (const trait& each : traits) labels.push_back(each.label);
    return labels;
}

/// In byte order.
texts words_in(const texts& names) {
    const auto name_of = [&](std::size_t nth) { return std::string_view(names[nth]); };
    texts words;
    for (const auto& entry : detail::index_words(names.size(), name_of))
        words.push_back(entry.first);
    return words;
}

/// Random circles, a partition that splits their twins, and each member's weight by community.
struct tangle {
    static constexpr index_type community_count = 5;

    explicit tangle(std::uint64_t seed)
        : circles(random_circles(seed, 80, 14, 20)),
          weights(circles.member_count(), std::vector(community_count, 0.0)) {
        detail::random_stream random(seed);
        while (communities.size() < weights.size()) {
            communities.push_back(random.below(community_count));
        }
        const plain_graph graph = plain_induce(circles);
        for (std::size_t edge = 0; edge < graph.ends.size(); ++edge) {
            const auto [source, target] = graph.ends[edge];
            weights[source][communities[target]] += graph.weights[edge];
            weights[target][communities[source]] += graph.weights[edge];
        }
    }

    [[nodiscard]] double degree(index_type member) const {
        return std::reduce(weights[member].begin(), weights[member].end());
    }

    circle_set circles;
    partition communities;
    std::vector<std::vector<double>> weights;
};

BOOST_AUTO_TEST_SUITE(overlap)

BOOST_AUTO_TEST_CASE(a_member_of_two_circles_overlaps_the_other) {
    const circle_set circles(
        {{.members = {"a", "b", "c", "x"}}, {.members = {"d", "e", "f", "x"}}});
    BOOST_CHECK(find_overlap(induce_network(circles), partition{7, 7, 7, 9, 9, 9, 7},
                             {.min_share = 0.3}) == (std::vector<affiliation>{{6, 9, 0.5}}));
    BOOST_CHECK_THROW((void)find_overlap(induce_network(circles), {}, {.min_share = 0}),
                      option_error);
}

BOOST_AUTO_TEST_CASE(it_equals_its_definition_where_twins_are_split) {
    constexpr double least = 0.2123;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const tangle data(seed);
        std::vector<double> volumes(tangle::community_count, 0.0);
        for (index_type member = 0; member < data.communities.size(); ++member) {
            volumes[data.communities[member]] += data.degree(member);
        }
        const double volume = std::reduce(volumes.begin(), volumes.end());
        std::map<std::pair<index_type, index_type>, double> expected;
        for (index_type member = 0; member < data.communities.size(); ++member) {
            for (index_type other = 0; other < tangle::community_count; ++other) {
                const double share = data.weights[member][other] / data.degree(member);
                if (other != data.communities[member] && share >= least &&
                    share > volumes[other] / volume) {
                    expected[{member, other}] = share;
                }
            }
        }
        const std::vector<affiliation> found =
            find_overlap(induce_network(data.circles), data.communities, {.min_share = least});
        BOOST_TEST_REQUIRE(found.size() == expected.size());
        for (const auto& [member, other, share] : found) {
            BOOST_CHECK_CLOSE(share, expected.at({member, other}), 1e-9);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_link_is_the_weight_between_two_communities) {
    const tangle data(1);
    const std::vector<community_link> links =
        link_communities(induce_network(data.circles), data.communities, 4);
    BOOST_TEST(links.size() == 6U);
    for (const community_link& link : links) {
        double expected = 0.0;
        for (index_type member = 0; member < data.communities.size(); ++member) {
            if (data.communities[member] == link.first)
                expected += data.weights[member][link.second];
        }
        BOOST_CHECK_CLOSE(link.weight, expected, 1e-9);
    }
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(explanations)

BOOST_AUTO_TEST_CASE(what_everyone_shares_explains_nothing) {
    const circle_set circles({{"o", "All friends", {"a", "b", "c", "d", "e", "f"}},
                              {"o", "Choir friends", {"a", "b"}},
                              {"p", "CHOIR", {"b", "c"}},
                              {"", "", {"d", "e", "f"}}});
    const std::vector<explanation> found =
        explain_communities(circles, induce_network(circles), partition{0, 0, 0, 1, 1, 1});
    BOOST_TEST(labels_of(found.at(0).circles) == (texts{"o/Choir friends", "p/CHOIR"}));
    BOOST_TEST(labels_of(found[0].words) == texts{"choir"});
    BOOST_TEST(found[0].words[0].inside == 1.0);
    BOOST_TEST(found[0].words[0].outside == 0.0);
    BOOST_TEST(found[0].central.front() == 1U);
    BOOST_TEST(labels_of(found.at(1).circles) == texts{"#1"});
    BOOST_TEST(found[1].words.empty());
}

BOOST_AUTO_TEST_CASE(contrast_outranks_frequency) {
    const cascade_set cascades(
        {{"news", {{"a", 1}, {"b", 1}, {"c", 1}, {"d", 1}, {"e", 1}, {"f", 1}, {"g", 1}}},
         {"secret", {{"a", 1}, {"b", 2}, {"c", 3}}},
         {"alone", {{"h", 1}}}});
    const std::vector<explanation> found =
        explain_communities(cascades, induce_network(cascades), partition{0, 0, 0, 0, 1, 1, 1, 1});
    BOOST_TEST(labels_of(found.at(0).circles) == (texts{"secret", "news"}));
    BOOST_TEST(found[0].circles[1].outside == 0.75);
}

BOOST_AUTO_TEST_CASE(the_most_central_have_the_most_weight_inside) {
    const tangle data(2);
    const std::vector<explanation> found = explain_communities(
        data.circles, induce_network(data.circles), data.communities, {.count = 1});
    for (index_type member = 0; member < data.communities.size(); ++member) {
        const index_type own = data.communities[member];
        BOOST_TEST(data.weights[found[own].central.at(0)][own] >= data.weights[member][own] - 1e-9);
    }
}

BOOST_AUTO_TEST_CASE(names_give_their_words_and_ids_give_none) {
    BOOST_TEST(words_in({"The Book_Club 2019"}) == (texts{"book", "club"}));
    BOOST_TEST(words_in({"u12-football, choir2019"}) == (texts{"choir", "football"}));
    BOOST_TEST(words_in({"ÉCOLE d'été 合唱"}) == (texts{"école", "été", "合唱"}));
    BOOST_TEST(words_in({"iPhone fans of McGill"}) == (texts{"fans", "iphone", "mcgill"}));
    for (const char* name : {"circle0", "Circle 12", "group_7", "4711", "g12", "x7Kq2Zp", "",
                             "9f86d081-884c-7d65", "-aBcDEfgh"}) {
        BOOST_TEST(words_in({name}).empty(), name);
    }
}

BOOST_AUTO_TEST_CASE(an_id_that_reads_as_a_word_is_known_by_its_company) {
    texts names(8, "x7Kq2Zp");
    names.insert(names.end(), {"Dcufzhx", "family"});
    BOOST_TEST(words_in(names) == texts{"family"});
}

BOOST_AUTO_TEST_CASE(gaps_in_the_numbers_cost_nothing) {
    const circle_set circles = one_circle(4);
    const std::vector<explanation> found = explain_communities(
        circles, induce_network(circles), partition{4'000'000'000, 7, no_index, 7});
    BOOST_TEST_REQUIRE(found.size() == 2U);
    BOOST_TEST(found[0].size == 2U);
    BOOST_TEST(found[1].community == 4'000'000'000U);
}

BOOST_AUTO_TEST_CASE(a_partition_of_other_members_is_refused) {
    const circle_set circles = one_circle(3);
    BOOST_CHECK_THROW((void)explain_communities(circles, induce_network(circles), partition{0}),
                      option_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
