#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <boost/test/unit_test.hpp>

#include <circlet/circlet.hpp>

#include "bgl/bridge.hpp"
#include "support/scratch_folder.hpp"
#include "support/shared_data.hpp"

namespace circlet::test {
namespace {

using named_edges = std::map<std::pair<std::string, std::string>, double>;

template <class Graph, class WeightMap, class NameMap>
named_edges edges_by_name(const Graph& g, WeightMap weight, NameMap name) {
    named_edges all;
    for (const auto edge : boost::make_iterator_range(edges(g))) {
        all[std::minmax(name[source(edge, g)], name[target(edge, g)])] += weight[edge];
    }
    return all;
}

named_edges edges_by_name(const weighted_graph& g) {
    return edges_by_name(g, get(boost::edge_weight, g), get(boost::vertex_name, g));
}

std::vector<std::string> names_of(const weighted_graph& g) {
    std::vector<std::string> names;
    for (std::size_t v = 0; v < num_vertices(g); ++v) {
        names.push_back(get(boost::vertex_name, g, v));
    }
    return names;
}

circle_set three_circles() {
    return circle_set({{.members = {"b", "a", "c"}}, {.members = {"a", "b"}}, {.members = {"d"}}});
}

const named_edges three_circles_edges{{{"a", "b"}, 1.0}, {{"a", "c"}, 0.5}, {{"b", "c"}, 0.5}};

struct contact {
    std::string id;
};

struct bond {
    double similarity = 0;
};

BOOST_AUTO_TEST_SUITE(induced_graphs)

BOOST_AUTO_TEST_CASE(every_member_is_a_vertex_and_weights_are_jaccard) {
    const weighted_graph g = induce_graph(three_circles());
    BOOST_TEST(names_of(g) == (std::vector<std::string>{"a", "b", "c", "d"}));
    BOOST_CHECK(edges_by_name(g) == three_circles_edges);
}

BOOST_AUTO_TEST_CASE(a_weight_equal_to_theta_is_no_edge) {
    BOOST_TEST(num_edges(induce_graph(three_circles(), {.theta = 0.5})) == 1U);
}

BOOST_AUTO_TEST_CASE(the_callers_own_graph_is_added_to) {
    boost::adjacency_list<boost::setS, boost::listS, boost::undirectedS, contact, bond> g;
    add_vertex({"there before"}, g);
    const auto weight = get(&bond::similarity, g);
    const auto name = get(&contact::id, g);
    const auto vertex_of = induce_graph(three_circles(), g, weight, name);

    BOOST_TEST(num_vertices(g) == 5U);
    BOOST_TEST(g[vertex_of.at(3)].id == "d");
    BOOST_CHECK(edges_by_name(g, weight, name) == three_circles_edges);
}

BOOST_AUTO_TEST_CASE(a_graph_that_cannot_fit_is_refused_with_the_alternative) {
    const circle_set circles = one_circle(300'000);
    const auto names_the_alternative = [](const limit_error& error) {
        return std::string(error.what()).find("detect_communities") != std::string::npos;
    };
    boost::adjacency_list<> g;
    const boost::dummy_property_map ignore;
    BOOST_CHECK_EXCEPTION(induce_graph(circles, g, ignore, ignore), limit_error,
                          names_the_alternative);
    BOOST_TEST(num_vertices(g) == 0U);

    const cluster_result found = detect_communities(circles);
    BOOST_TEST(found.edge_count == 44'999'850'000U);
    BOOST_TEST(found.community_count == 1U);
}

BOOST_AUTO_TEST_CASE(twins_part_when_the_resolution_or_theta_says_so) {
    BOOST_TEST(detect_communities(one_circle(6), {.cluster = {.resolution = 2}}).community_count ==
               6U);
    BOOST_TEST(detect_communities(one_circle(2), {.induce = {.theta = 1}}).isolated == 2U);
}

BOOST_AUTO_TEST_CASE(cascades_are_weighed_by_distance_in_rank) {
    const cascade_set cascades({{.adoptions = {{"c", 30}, {"a", 10}, {"b", 20}}}});
    BOOST_CHECK(edges_by_name(induce_graph(cascades)) ==
                (named_edges{{{"a", "b"}, 1.0}, {{"a", "c"}, 0.5}, {{"b", "c"}, 1.0}}));
    BOOST_TEST(detect_communities(cascades, {.induce = {.theta = 0.5}}).edge_count == 2U);
}

BOOST_FIXTURE_TEST_CASE(a_graph_is_read_with_the_members_first, scratch_folder) {
    const auto file = write("ties.edges", "z c\nc z\nc a\n");
    const weighted_graph g = read_graph(file, three_circles());
    BOOST_TEST(names_of(g) == (std::vector<std::string>{"a", "b", "c", "d", "z"}));
    BOOST_CHECK(edges_by_name(g) == (named_edges{{{"a", "c"}, 1.0}, {{"c", "z"}, 1.0}}));
}

BOOST_FIXTURE_TEST_CASE(ids_are_never_used_as_indices, scratch_folder) {
    BOOST_TEST(num_vertices(read_graph(write("far.edges", "1 4000000000\n"))) == 2U);
}

BOOST_AUTO_TEST_CASE(facebook_scores_the_same_with_and_without_the_graph, *needs_shared_data()) {
    const circle_set circles = read_circles(shared_data("ego/facebook"));
    const weighted_graph g = induce_graph(circles);
    BOOST_TEST(num_vertices(g) == 2'884U);
    BOOST_TEST(num_edges(g) == 200'485U);

    const cluster_result found = detect_communities(circles);
    BOOST_CHECK_CLOSE(modularity(g, get(boost::edge_weight, g), found.communities().data()),
                      found.modularity, 1e-9);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
