#include <boost/test/unit_test.hpp>

#include <cmath>
#include <map>
#include <string>

#include <circlet/find_communities.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/measure.hpp>
#include <circlet/read.hpp>

#include "support/shared_data.hpp"

namespace circlet::test {
namespace {

/// As SciPy's sparse product gives them.
struct induced_figures {
    double theta;
    std::uint64_t edges;
    double weight;
};

void check_induced(const circle_set& circles, std::size_t members,
                   std::initializer_list<induced_figures> expected) {
    BOOST_TEST(circles.member_count() == members);
    for (const induced_figures& figures : expected) {
        const measures measured = measure(induce_network(circles, {.theta = figures.theta}), {});
        BOOST_TEST(measured.edge_count == figures.edges);
        BOOST_TEST(std::abs(measured.total_weight - figures.weight) < 1e-4);
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(public_data, *needs_shared_data())

BOOST_AUTO_TEST_CASE(facebook_induces_the_reference_graph) {
    const circle_set circles = read_circles(shared_data("ego/facebook"));
    check_induced(
        circles, 2884,
        {{0, 200485, 151645.4968}, {0.3, 176344, 146517.5717}, {0.5, 124945, 123867.0593}});
    check_induced(
        circles.without_owners(), 2878,
        {{0, 199126, 151270.9113}, {0.3, 175844, 146317.0664}, {0.5, 124894, 123825.7557}});
}

BOOST_AUTO_TEST_CASE(twitter_induces_the_reference_graph) {
    const circle_set circles = read_circles(shared_data("ego/twitter.tar.gz"));
    check_induced(
        circles, 22964,
        {{0, 525017, 277441.4036}, {0.3, 339910, 250121.7995}, {0.5, 191257, 186080.1725}});
    check_induced(
        circles.without_owners(), 22418,
        {{0, 484950, 267016.2188}, {0.3, 327590, 243118.4274}, {0.5, 187425, 182622.0603}});
}

BOOST_AUTO_TEST_CASE(google_plus_induces_the_reference_graph) {
    const circle_set circles = read_circles(shared_data("ego/gplus.tar.gz"));
    check_induced(
        circles, 23591,
        {{0, 5468578, 2403260.6393}, {0.3, 2769345, 2011079.7199}, {0.5, 1614768, 1521982.4742}});
    check_induced(
        circles.without_owners(), 23497,
        {{0, 5351260, 2384838.1293}, {0.3, 2754263, 2003060.9788}, {0.5, 1610381, 1518306.9079}});
}

BOOST_AUTO_TEST_CASE(the_best_effort_finds_the_best_known_modularity) {
    const std::map<std::string, double> best_known{
        {"karate.gml", 0.419790},   {"dolphins.gml", 0.528519}, {"lesmis.gml", 0.566688},
        {"polbooks.gml", 0.527237}, {"football.gml", 0.604570}, {"jazz.graph", 0.445144}};
    std::uint64_t seed = 0;
    for (const auto& entry : best_known) {
        BOOST_TEST_INFO(entry.first);
        const named_graph named = read_compact_graph(shared_data("graphs") / entry.first);
        const cluster_result found =
            find_communities(named.graph, {.seed = ++seed, .effort = effort::best});
        BOOST_TEST(std::abs(found.modularity - entry.second) < 1e-6);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace circlet::test
