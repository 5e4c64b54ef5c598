#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <boost/test/unit_test.hpp>

#include <circlet/induce_network.hpp>
#include <circlet/quotient_graph.hpp>

#include "bgl/bridge.hpp"

namespace circlet::test {
namespace {

template <class Quotient>
void check_quotient(const Quotient& quotient, const plain_graph& graph, const partition& labels) {
    std::map<std::pair<std::size_t, std::size_t>, double> expected;
    const auto key = [&](std::size_t from, std::size_t to) {
        return boost::is_directed(quotient) || from < to ? std::pair(from, to)
                                                         : std::pair(to, from);
    };
    for (std::size_t edge = 0; edge < graph.ends.size(); ++edge) {
        expected[key(labels[graph.ends[edge].source], labels[graph.ends[edge].target])] +=
            graph.weights[edge];
    }
    BOOST_REQUIRE_EQUAL(num_vertices(quotient), std::ranges::max(labels) + 1);
    for (index_type c = 0; c < num_vertices(quotient); ++c) {
        BOOST_CHECK_EQUAL(quotient[c].size, std::ranges::count(labels, c));
        BOOST_CHECK_CLOSE(quotient[c].inner_weight, expected[key(c, c)], 1e-9);
        expected.erase(key(c, c));
    }
    BOOST_CHECK_EQUAL(num_edges(quotient), expected.size());
    for (const auto link : boost::make_iterator_range(edges(quotient))) {
        BOOST_CHECK_CLOSE(get(boost::edge_weight, quotient, link),
                          expected[key(source(link, quotient), target(link, quotient))], 1e-9);
    }
}

/// Nobody has the label 0, and the others do not appear in order.
partition scattered_labels(std::size_t count) {
    partition labels(count);
    for (index_type v = 0; v < count; ++v) labels[v] = 5 - v % 5;
    return labels;
}

BOOST_AUTO_TEST_SUITE(quotient)

BOOST_AUTO_TEST_CASE(weights_are_the_sums_of_edges_or_of_arcs) {
    plain_graph graph = planted_groups(3, 1);
    graph.add(4, 4, 2.5);
    const partition labels = scattered_labels(60);
    check_quotient(quotient_graph(make_graph(graph), labels.data()), graph, labels);
    const auto directed =
        quotient_graph(make_graph<digraph_of<boost::directedS>>(graph), labels.data());
    BOOST_TEST(boost::is_directed(directed));
    check_quotient(directed, graph, labels);
}

BOOST_AUTO_TEST_CASE(that_of_circles_counts_twins_who_are_parted) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const circle_set circles = random_circles(seed, 70, 9, 20);
        const partition labels = scattered_labels(circles.member_count());
        check_quotient(quotient_graph(induce_network(circles), labels), plain_induce(circles),
                       labels);
    }
}

BOOST_AUTO_TEST_CASE(labels_that_are_words_come_in_ascending_order) {
    const std::vector<std::string> colours{"red", "red", "red", "red", "blue", "blue"};
    check_quotient(quotient_graph(make_bridge(), unit_weight, colours.data()), bridge(),
                   {1, 1, 1, 1, 0, 0});
}

BOOST_AUTO_TEST_CASE(a_vertex_with_no_label_follows_as_a_community_of_one) {
    const partition labels{no_index, 0, 0, 1, no_index, 1};
    check_quotient(quotient_graph(make_bridge(), labels.data()), bridge(), {2, 0, 0, 1, 3, 1});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
