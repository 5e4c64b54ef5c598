#include <boost/test/unit_test.hpp>

#include <map>
#include <numeric>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/overlap.hpp>

#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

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
        for (const affiliation& each : found) {
            BOOST_CHECK_CLOSE(each.share, expected.at({each.member, each.community}), 1e-9);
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

}  // namespace
}  // namespace circlet::test
