#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <boost/test/unit_test.hpp>

#include <circlet/choose_resolution.hpp>
#include <circlet/consensus.hpp>
#include <circlet/louvain_communities.hpp>

#include "bgl/bridge.hpp"

namespace circlet::test {
namespace {

struct share_recorder : default_louvain_visitor {
    std::size_t stop_after = SIZE_MAX;
    std::vector<double> shares{};

    template <class Graph>
    control advance(const progress_event& progress, const Graph& /*g*/) {
        shares.push_back(progress.share_done);
        return shares.size() < stop_after ? control::proceed : control::stop;
    }

    void check_rises_to_one() const {
        BOOST_REQUIRE_GT(shares.size(), 2U);
        BOOST_TEST(shares.front() > 0.0);
        BOOST_TEST(shares.back() == 1.0);
        BOOST_CHECK(std::ranges::adjacent_find(shares, std::greater_equal()) == shares.end());
    }
};

struct watched_search {
    plain_graph plain = planted_graph(2, 60, 4, 3, 0.4);
    compact_graph g = plain.compact();
    partition labels = partition(60);
    share_recorder visitor;
};

BOOST_FIXTURE_TEST_SUITE(progress, watched_search)

BOOST_AUTO_TEST_CASE(the_best_effort_tells_a_share_that_only_rises) {
    louvain_communities(g, labels.data(), {.effort = effort::best}, visitor);
    visitor.check_rises_to_one();
    BOOST_TEST(labels == find_communities(g, {.effort = effort::best}).communities());
}

BOOST_AUTO_TEST_CASE(the_best_effort_stops_when_told) {
    visitor.stop_after = 2;
    const cluster_result found =
        louvain_communities(g, labels.data(), {.effort = effort::best}, visitor);
    BOOST_TEST(found.stopped);
    BOOST_TEST(visitor.shares.size() == 2U);
    BOOST_TEST(connected_part_count(plain, labels) == found.community_count);
}

BOOST_AUTO_TEST_CASE(a_consensus_tells_a_share_that_only_rises) {
    const consensus_result watched = find_consensus(g, {.threads = 2}, 5, visitor);
    visitor.check_rises_to_one();
    BOOST_TEST(watched.firmness == find_consensus(g, {}, 5).firmness);
}

BOOST_AUTO_TEST_CASE(a_consensus_that_is_stopped_is_that_of_the_runs_so_far) {
    visitor.stop_after = 3;
    const consensus_result stopped = find_consensus(g, {.threads = 2}, 16, visitor);
    BOOST_TEST(stopped.result.stopped);
    BOOST_TEST(stopped.firmness == find_consensus(g, {}, 3).firmness);
}

BOOST_AUTO_TEST_CASE(a_choice_of_resolution_tells_a_share_that_only_rises) {
    const resolution_choice watched = choose_resolution(g, {}, visitor);
    visitor.check_rises_to_one();
    BOOST_TEST(watched.result.communities() == choose_resolution(g).result.communities());
}

BOOST_AUTO_TEST_CASE(a_choice_that_is_stopped_tries_no_further_resolution) {
    const evidence given(random_circles(1, 60, 40, 6));
    BOOST_REQUIRE_GT(choose_resolution(given).path.size(), 1U);
    visitor.stop_after = 1;
    const resolution_choice stopped = choose_resolution(given, {}, visitor);
    BOOST_TEST(stopped.result.stopped);
    BOOST_TEST(stopped.path.size() == 1U);
    BOOST_TEST(visitor.shares.size() == 1U);
    BOOST_TEST(stopped.result.communities().size() == given.members().size());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
