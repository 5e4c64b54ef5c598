#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include <circlet/find_communities.hpp>

#include "cluster/base_level.hpp"
#include "cluster/refinement.hpp"
#include "support/grouping.hpp"
#include "support/plain_graph.hpp"

namespace circlet::test {
namespace {

partition refined(const plain_graph& plain, const partition& communities) {
    const network graph = plain.compact();
    const detail::workers pool(1);
    const detail::base_level level(graph.shared_rows(), SIZE_MAX, pool, detail::lone_process());
    const detail::problem base = level.problem_for({}, pool);
    detail::sweeper sweeps(pool, 0);
    detail::labels groups =
        refine(base.graph, base.objective, {communities.begin(), communities.end()}, sweeps);
    detail::renumber(groups);
    return {groups.begin(), groups.end()};
}

/// The most that merging two communities would add to modularity.
double best_merger(const plain_graph& graph, const partition& communities, double resolution) {
    std::vector<double> volumes(communities.size(), 0.0);
    std::map<std::pair<index_type, index_type>, double> between;
    double total = 0.0;
    for (std::size_t edge = 0; edge < graph.ends.size(); ++edge) {
        const index_type one = communities[graph.ends[edge].source];
        const index_type other = communities[graph.ends[edge].target];
        volumes[one] += graph.weights[edge];
        volumes[other] += graph.weights[edge];
        total += graph.weights[edge];
        if (one != other) between[std::minmax(one, other)] += graph.weights[edge];
    }
    double best = 0.0;
    for (const auto& [pair, weight] : between) {
        const double expected = volumes[pair.first] * volumes[pair.second] / (2 * total);
        best = std::max(best, (weight - resolution * expected) / total);
    }
    return best;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(leiden)

BOOST_AUTO_TEST_CASE(refinement_parts_two_triangles_that_share_a_community) {
    plain_graph graph = bridge();
    for (std::size_t edge = 0; edge < graph.ends.size(); ++edge) {
        if (graph.ends[edge].source / 3 != graph.ends[edge].target / 3) graph.weights[edge] = 0.1;
    }
    BOOST_TEST(refined(graph, partition(6, 0)) == partition({0, 0, 0, 1, 1, 1}));
}

BOOST_AUTO_TEST_CASE(refined_groups_are_connected_parts_of_communities_that_beat_singletons) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const plain_graph graph = planted_graph(seed, 600, 12, 4, 0.3, seed % 2 == 0);
        partition communities(graph.vertex_count);
        for (index_type vertex = 0; vertex < communities.size(); ++vertex)
            communities[vertex] = vertex % 4;
        const partition groups = refined(graph, communities);
        const std::size_t count = community_sizes(groups).size();

        partition nested = groups;
        BOOST_TEST(detail::split_by(nested, communities) == count);
        BOOST_TEST(connected_part_count(graph, groups) == count);
        BOOST_TEST(count >= 12U);
        BOOST_TEST(plain_modularity(graph, groups) > 0.1);
    }
}

BOOST_AUTO_TEST_CASE(no_merger_of_two_communities_gains) {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        const plain_graph graph = planted_graph(seed, 600, 60, 2, 0.6, seed % 2 == 0);
        const double resolution = 1.0 + static_cast<double>(seed % 3);
        const cluster_result found = find_communities(
            graph.compact(),
            {.resolution = resolution, .seed = seed, .algorithm = algorithm::leiden});
        BOOST_TEST(best_merger(graph, found.communities(), resolution) < 1e-8);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
