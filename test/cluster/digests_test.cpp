// A seed must give the same result with any compiler and standard library. The digests were taken
// from g++, and CI checks them with clang too. A change to the search that is meant to alter
// results replaces them, and says so in the changelog.

#include <boost/test/unit_test.hpp>

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include <circlet/cascade_network.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/find_communities.hpp>

#include "support/plain_graph.hpp"
#include "support/random.hpp"

namespace circlet::test {
namespace {

std::uint64_t digest_of(const network& graph, const cluster_options& options = {}) {
    const cluster_result found = find_communities(graph, options);
    auto digest = std::bit_cast<std::uint64_t>(found.modularity);
    for (const partition& level : found.levels) {
        for (const index_type community : level) digest = detail::scramble(digest + community);
    }
    return digest >> 32U;
}

cascade_set random_cascades() {
    detail::random_stream random(1);
    std::vector<cascade> cascades(300);
    for (cascade& each : cascades) {
        const index_type first = random.below(500);
        for (int adopter = 0; adopter < 12; ++adopter)
            each.adoptions.push_back({std::to_string(first + random.below(40)), random.fraction()});
    }
    return cascade_set(cascades);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(digests)

BOOST_AUTO_TEST_CASE(results_are_those_that_were_stored) {
    const plain_graph plain = planted_graph(1, 15000, 300, 4, 0.4);
    const compact_graph unweighted(plain.vertex_count, plain.ends, {}, repeats::once);
    const compact_graph weighted = planted_graph(2, 3000, 60, 4, 0.4, true).compact();
    const circle_set circles = random_circles(3, 3000, 1500, 24);
    const std::vector<std::uint64_t> found{
        digest_of(unweighted),
        digest_of(unweighted, {.algorithm = algorithm::leiden}),
        digest_of(weighted, {.resolution = 2.5, .seed = 7}),
        digest_of(planted_graph(4, 300, 10, 3, 0.4).compact(), {.effort = effort::best}),
        digest_of(weighted, {.resolution = 0.02, .objective = objective::constant_potts}),
        digest_of(weighted, {.min_size = 10, .max_size = 40}),
        digest_of(induce_network(circles)),
        digest_of(induce_network(circles, {.theta = 0.2, .weight = circle_weight::cosine})),
        digest_of(induce_network(circles, {.weight = circle_weight::newman})),
        digest_of(induce_network(liked_items(5, 800, true))),
        digest_of(induce_network(liked_items(6, 2000), {.max_pair_work = 3000})),
        digest_of(induce_network(random_cascades(), {.weight = cascade_weight::decay}))};
    const std::vector<std::uint64_t> stored{4099866639, 1578628873, 1752787765, 1306595962,
                                            2031496090, 2958083650, 3739013368, 4174606894,
                                            660634279,  3807302847, 4213154201, 1838265917};
    BOOST_TEST(found == stored, boost::test_tools::per_element());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
