#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>

#include <circlet/error.hpp>
#include <circlet/graph_circles.hpp>

#include "bgl/bridge.hpp"

namespace circlet::test {
namespace {

/// Members at the even vertices, and circles at the odd ones, or else circles with no member.
struct interleaved {
    circle_set circles = random_circles(3, 60, 25, 8);
    std::size_t vertex_count = 2 * std::max(circles.member_count(), circles.circle_count());
    graph_of<double> g{vertex_count};
    std::vector<int> is_member = std::vector(vertex_count, 0);
    std::vector<int> labels = std::vector(vertex_count, -1);

    interleaved() {
        for (std::size_t member = 0; member < circles.member_count(); ++member)
            is_member[2 * member] = 1;
        for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
            for (const std::size_t member : circles.members_of(circle)) {
                member % 2 == 0 ? add_edge(2 * member, 2 * circle + 1, 1.0, g)
                                : add_edge(2 * circle + 1, 2 * member, 1.0, g);
            }
        }
    }

    [[nodiscard]] partition labels_of_members() const {
        partition found;
        for (std::size_t member = 0; member < circles.member_count(); ++member)
            found.push_back(labels[2 * member]);
        return found;
    }
};

struct fails_at_the_end : default_louvain_visitor {
    static void finish_vertex(std::size_t /*v*/, const graph_of<double>& /*g*/) {
        throw std::domain_error("no");
    }
};

struct clubber {
    int index = 0;
    std::vector<std::string> clubs{};
    int team = -1;
};

BOOST_AUTO_TEST_SUITE(circles_of_a_graph, *boost::unit_test::tolerance(1e-12))

BOOST_FIXTURE_TEST_CASE(a_bipartite_graph_labels_its_members_and_leaves_its_circles, interleaved) {
    const cluster_result found =
        detect_communities(bipartite_circles(g, is_member.data()), labels.data());
    BOOST_TEST(found.modularity > 0.3);
    BOOST_TEST(found.modularity == plain_modularity(plain_induce(circles), labels_of_members()));
    for (std::size_t v = 0; v < vertex_count; ++v) {
        BOOST_TEST((labels[v] >= 0) == (is_member[v] == 1));
        BOOST_TEST(found.communities()[v] == static_cast<index_type>(labels[v]));
    }
}

BOOST_FIXTURE_TEST_CASE(the_bipartite_objective_labels_the_circles_too, interleaved) {
    const cluster_result found =
        detect_communities(bipartite_circles(g, is_member.data()), labels.data(),
                           {.cluster = {.objective = objective::bipartite}});
    plain_graph arcs{vertex_count};
    for (index_type circle = 0; circle < circles.circle_count(); ++circle) {
        for (const index_type member : circles.members_of(circle))
            arcs.add(2 * member, 2 * circle + 1);
    }
    BOOST_TEST(std::ranges::min(labels) == 0);
    BOOST_TEST(found.modularity > 0.3);
    BOOST_TEST(found.modularity == plain_directed_modularity(arcs, {labels.begin(), labels.end()}));
}

BOOST_FIXTURE_TEST_CASE(options_are_by_vertex_index, interleaved) {
    cluster_options options{.initial = partition(vertex_count, no_index),
                            .fixed = std::vector(vertex_count, false)};
    options.initial[20] = 77;
    options.fixed[20] = true;
    detect_communities(bipartite_circles(g, is_member.data()), labels.data(), {.cluster = options});
    BOOST_TEST(labels[20] == 77);
}

BOOST_FIXTURE_TEST_CASE(a_call_that_throws_leaves_the_map_as_it_was, interleaved) {
    BOOST_CHECK_THROW(detect_communities(bipartite_circles(g, is_member.data()), labels.data(), {},
                                         fails_at_the_end()),
                      std::domain_error);
    BOOST_TEST(std::ranges::max(labels) == -1);
}

BOOST_FIXTURE_TEST_CASE(weights_are_strengths, interleaved) {
    const auto [first, last] = out_edges(1, g);
    for (auto edge = first; edge != last; ++edge) put(boost::edge_weight, g, *edge, 4.0);
    BOOST_TEST(bipartite_circles(g, is_member.data()).set().strengths_of(0).front() == 4.0);
    BOOST_TEST(!bipartite_circles(g, is_member.data(), unit_weight).set().has_strengths());
}

BOOST_FIXTURE_TEST_CASE(an_edge_within_one_mode_is_refused, interleaved) {
    add_edge(0, 2, 1.0, g);
    BOOST_CHECK_EXCEPTION(
        static_cast<void>(bipartite_circles(g, is_member.data())), input_error,
        [](const error& failure) {
            return std::string(failure.what()).starts_with("the edge 0-2 joins two members");
        });
}

BOOST_AUTO_TEST_CASE(vertices_that_carry_circles_get_their_own_labels) {
    // More than ten, so that the order of their numbers as text would differ.
    boost::adjacency_list<boost::vecS, boost::listS, boost::undirectedS, clubber> g;
    for (int index = 11; index >= 0; --index) {
        add_vertex({index, index < 5 ? std::vector<std::string>{"rugby", "darts", "rugby"}
                                     : std::vector<std::string>{"choir"}},
                   g);
    }
    const auto clubs = vertex_circles(g, get(&clubber::clubs, g), get(&clubber::index, g));
    BOOST_TEST(clubs.set().membership_count() == 17U);
    BOOST_TEST(clubs.set().members_of(0).size() == 7U);
    BOOST_TEST(g[clubs.members()[10]].index == 10);

    detect_communities(clubs, get(&clubber::team, g));
    for (auto* const v : boost::make_iterator_range(vertices(g)))
        BOOST_TEST(g[v].team == (g[v].index < 5 ? 1 : 0));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
