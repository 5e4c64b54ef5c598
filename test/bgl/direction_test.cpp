#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <boost/graph/reverse_graph.hpp>
#include <boost/mpl/list.hpp>
#include <boost/test/unit_test.hpp>

#include <circlet/as_undirected.hpp>
#include <circlet/chance.hpp>
#include <circlet/compare.hpp>
#include <circlet/leiden_communities.hpp>
#include <circlet/louvain_communities.hpp>
#include <circlet/modularity.hpp>
#include <circlet/read_graph.hpp>

#include "bgl/bridge.hpp"
#include "support/scratch_folder.hpp"

namespace circlet::test {
namespace {

using directions = boost::mpl::list<boost::directedS, boost::bidirectionalS>;

/// Most arcs lead to the higher vertex, so that direction matters. Some are loops or mutual.
plain_graph uphill_arcs(std::uint64_t seed) {
    plain_graph arcs = planted_groups(4, seed);
    for (auto& [source, target] : arcs.ends) {
        if (source > target) std::swap(source, target);
    }
    for (index_type v = 0; v < 80; v += 9) {
        arcs.add(v, v, 0.5);
        arcs.add(arcs.ends[v].target, arcs.ends[v].source);
    }
    return arcs;
}

/// For each vertex: its arcs out, its arcs in, and its loop.
std::vector<int> arc_counts(const compact_graph& graph) {
    std::vector<int> counts(3 * graph.vertex_count(), 0);
    graph.for_each_edge([&](edge_ends arc, double /*weight*/) {
        ++counts[3 * arc.source];
        ++counts[3 * arc.target + 1];
        if (arc.source == arc.target) ++counts[3 * arc.source + 2];
    });
    return counts;
}

BOOST_AUTO_TEST_SUITE(direction, *boost::unit_test::tolerance(1e-12))

BOOST_AUTO_TEST_CASE_TEMPLATE(a_directed_graph_has_directed_modularity, Direction, directions) {
    const plain_graph arcs = uphill_arcs(1);
    const auto g = make_graph<digraph_of<Direction>>(arcs);
    partition labels(80);
    const double by_louvain = louvain_communities(g, labels.data()).modularity;
    BOOST_TEST(by_louvain == plain_directed_modularity(arcs, labels));
    const double by_leiden = leiden_communities(g, labels.data()).modularity;
    BOOST_TEST(by_leiden == plain_directed_modularity(arcs, labels));

    for (index_type v = 0; v < 80; ++v) labels[v] = v / 25;
    BOOST_TEST(modularity(g, labels.data(), 0.7) == plain_directed_modularity(arcs, labels, 0.7));
    BOOST_TEST(modularity(as_undirected(g), labels.data()) == plain_modularity(arcs, labels));
    BOOST_TEST(modularity(g, labels.data()) > plain_modularity(arcs, labels) + 0.01);
}

BOOST_AUTO_TEST_CASE(reversing_every_arc_keeps_the_modularity) {
    const plain_graph arcs = uphill_arcs(2);
    const auto g = make_graph<digraph_of<boost::bidirectionalS>>(arcs);
    partition labels(80);
    for (index_type v = 0; v < 80; ++v) labels[v] = v / 25;
    BOOST_TEST(modularity(boost::make_reverse_graph(g), labels.data()) ==
               plain_directed_modularity(arcs, labels));
}

BOOST_AUTO_TEST_CASE(a_directed_graph_type_is_read_with_its_arcs) {
    using graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS,
                                        boost::property<boost::vertex_name_t, std::string>,
                                        boost::property<boost::edge_weight_t, double>>;
    const scratch_folder folder;
    const auto g = read_graph<graph>(folder.write("arcs.txt", "a b\nb a\nc b\nc b\n"));
    std::set<std::pair<std::size_t, std::size_t>> arcs;
    for (const auto arc : boost::make_iterator_range(edges(g)))
        arcs.emplace(source(arc, g), target(arc, g));
    BOOST_CHECK((arcs == decltype(arcs){{0, 1}, {1, 0}, {2, 1}}));
}

BOOST_AUTO_TEST_CASE(a_shuffle_keeps_each_vertexs_arcs_out_and_in) {
    const compact_graph graph = uphill_arcs(3).directed();
    const compact_graph shuffled = shuffle_edges(graph, 5);
    BOOST_TEST(shuffled.is_directed());
    BOOST_TEST(arc_counts(shuffled) == arc_counts(graph));
    partition groups(80);
    for (index_type v = 0; v < 80; ++v) groups[v] = v % 4;
    BOOST_TEST(modularity(shuffled, groups) < modularity(graph, groups) - 0.3);
}

BOOST_AUTO_TEST_CASE(a_comparison_keeps_the_direction_among_the_covered) {
    const plain_graph arcs = uphill_arcs(4);
    plain_graph covered{50};
    for (std::size_t arc = 0; arc < arcs.ends.size(); ++arc) {
        const auto [source, target] = arcs.ends[arc];
        if (std::max(source, target) < 50) covered.add(source, target, arcs.weights[arc]);
    }
    const compared_partition baseline = compare(covered.compact(), arcs.directed()).baseline;
    BOOST_TEST(baseline.on_original == plain_directed_modularity(arcs, baseline.communities));
    BOOST_TEST(baseline.on_covered == plain_directed_modularity(covered, baseline.communities));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
