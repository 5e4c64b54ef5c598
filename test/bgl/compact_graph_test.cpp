#include <algorithm>
#include <tuple>
#include <vector>

#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/test/unit_test.hpp>

#include <circlet/compact_graph_traits.hpp>
#include <circlet/louvain_communities.hpp>
#include <circlet/modularity.hpp>
#include <circlet/to_network.hpp>

#include "bgl/bridge.hpp"
#include "model/row_source.hpp"

namespace circlet::test {
namespace {

BOOST_CONCEPT_ASSERT((boost::VertexAndEdgeListGraphConcept<compact_graph>));
BOOST_CONCEPT_ASSERT((boost::IncidenceGraphConcept<compact_graph>));
BOOST_CONCEPT_ASSERT((boost::AdjacencyGraphConcept<compact_graph>));
BOOST_CONCEPT_ASSERT(
    (boost::ReadablePropertyGraphConcept<compact_graph, compact_edge, boost::edge_weight_t>));

/// Vertices 0 and 5 have no edge, and vertex 4 has only a loop.
struct small_compact_graph {
    compact_graph g{6, std::vector<edge_ends>{{2, 1}, {2, 2}, {2, 3}, {1, 3}, {4, 4}},
                    std::vector<double>{1, 2, 3, 9, 5}};
};

using edge_triples = std::vector<std::tuple<index_type, index_type, double>>;

template <class Edges>
edge_triples sorted_triples(const compact_graph& g, const Edges& range) {
    edge_triples triples;
    for (const compact_edge edge : boost::make_iterator_range(range)) {
        triples.emplace_back(source(edge, g), target(edge, g), get(boost::edge_weight, g, edge));
    }
    std::sort(triples.begin(), triples.end());
    return triples;
}

BOOST_FIXTURE_TEST_SUITE(compact_graph_as_a_bgl_graph, small_compact_graph)

BOOST_AUTO_TEST_CASE(edges_lists_each_edge_and_loop_once) {
    BOOST_CHECK(sorted_triples(g, edges(g)) ==
                (edge_triples{{1, 2, 1}, {1, 3, 9}, {2, 2, 2}, {2, 3, 3}, {4, 4, 5}}));
    BOOST_TEST(num_edges(g) == 5U);

    const compact_graph empty;
    BOOST_TEST(sorted_triples(empty, edges(empty)).empty());
}

BOOST_AUTO_TEST_CASE(out_edges_start_at_their_vertex) {
    BOOST_CHECK(sorted_triples(g, out_edges(2, g)) ==
                (edge_triples{{2, 1, 1}, {2, 2, 2}, {2, 3, 3}}));
    BOOST_TEST(out_degree(2, g) == 3U);
    BOOST_TEST(out_degree(5, g) == 0U);
    BOOST_TEST(*adjacent_vertices(4, g).first == 4U);
}

BOOST_AUTO_TEST_CASE(the_algorithms_of_boost_run_on_it) {
    std::vector<double> distances(num_vertices(g));
    boost::dijkstra_shortest_paths_no_color_map(g, 1, boost::distance_map(distances.data()));
    BOOST_TEST(distances[3] == 4.0);
}

BOOST_AUTO_TEST_CASE(it_is_copied_only_for_another_weight_map) {
    BOOST_TEST(to_network(g, get(boost::edge_weight, g)).rows().stored()->targets().data() ==
               g.targets().data());
    BOOST_TEST(to_network(g, unit_weight).rows().stored()->weights().empty());
}

BOOST_AUTO_TEST_CASE(it_is_clustered_like_any_other_graph) {
    const compact_graph triangles = bridge().compact();
    label_list labels(6);
    const cluster_result found = louvain_communities(triangles, get(boost::edge_weight, triangles),
                                                     map_over(triangles, labels));
    BOOST_TEST(labels == bridge_triangles);
    BOOST_CHECK_CLOSE(modularity(triangles, unit_weight, labels.data()), bridge_modularity, 1e-9);
    BOOST_CHECK_CLOSE(modularity(triangles, found.communities(), 2.0), -1.0 / 7, 1e-9);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
