#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include <boost/graph/adjacency_matrix.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/mpl/list.hpp>
#include <boost/test/unit_test.hpp>

#include <circlet/as_undirected.hpp>
#include <circlet/error.hpp>
#include <circlet/graph_scores.hpp>
#include <circlet/leiden_communities.hpp>
#include <circlet/louvain_communities.hpp>
#include <circlet/modularity.hpp>
#include <circlet/to_network.hpp>

#include "bgl/bridge.hpp"
#include "model/row_source.hpp"

namespace circlet::test {
namespace {

/// Both algorithms split `g`, whose vertices have the bridge's indices, into its triangles.
template <class Graph, class WeightMap, class IndexMap>
void check_bridge(const Graph& g, WeightMap weight, IndexMap index) {
    label_list labels(6, 9);
    const auto community = boost::make_iterator_property_map(labels.begin(), index);
    const cluster_result found = louvain_communities(g, weight, community, index);
    BOOST_TEST(labels == bridge_triangles);
    BOOST_CHECK_CLOSE(found.modularity, bridge_modularity, 1e-9);
    BOOST_CHECK_CLOSE(modularity(g, weight, community, index), bridge_modularity, 1e-9);

    labels.assign(6, 9);
    leiden_communities(g, weight, community, index);
    BOOST_TEST(labels == bridge_triangles);
}

template <class Graph, class WeightMap>
void check_bridge(const Graph& g, WeightMap weight) {
    check_bridge(g, weight, get(boost::vertex_index, g));
}

struct person {
    int number = 0;
    unsigned short team = 0;
};

struct tie {
    float strength = 1;
};

template <class Edges, class Vertices>
using bundled_graph = boost::adjacency_list<Edges, Vertices, boost::undirectedS, person, tie>;

template <class Graph>
void add_people(Graph& g, int count, const pair_list& pairs) {
    std::vector<typename Graph::vertex_descriptor> people(count);
    // Backwards, so that the order of `vertices(g)` is not that of the indices.
    for (int number = count - 1; number >= 0; --number) people[number] = add_vertex({number}, g);
    for (const auto& [u, v] : pairs) add_edge(people[u], people[v], g);
}

using containers = boost::mpl::list<
    bundled_graph<boost::vecS, boost::vecS>, bundled_graph<boost::listS, boost::listS>,
    bundled_graph<boost::setS, boost::vecS>, bundled_graph<boost::setS, boost::setS>>;
using weight_types = boost::mpl::list<int, unsigned, long double>;

/// Hides vertices 0 and 4 of eight, which leaves the bridge at 1, 2, 3, 5, 6 and 7.
struct off_the_fours {
    bool operator()(std::size_t v) const { return v % 4 != 0; }
};

struct gapped_bridge {
    graph_of<double> whole = make_graph<graph_of<double>>(
        8, {{1, 2}, {2, 3}, {1, 3}, {3, 5}, {5, 6}, {6, 7}, {5, 7}, {0, 1}, {4, 7}, {0, 4}}, 1.0);
    boost::filtered_graph<graph_of<double>, boost::keep_all, off_the_fours> g{whole, {}, {}};
    label_list labels = label_list(8, 9);
};

BOOST_AUTO_TEST_SUITE(graph_types)

BOOST_AUTO_TEST_CASE_TEMPLATE(every_container_gives_the_triangles, Graph, containers) {
    Graph g;
    add_people(g, 6, bridge_edges);
    check_bridge(g, get(&tie::strength, g), get(&person::number, g));
}

BOOST_AUTO_TEST_CASE_TEMPLATE(a_loop_counts_once_in_every_container, Graph, containers) {
    Graph g;
    add_people(g, 2, {{0, 0}, {0, 1}});
    const auto number = get(&person::number, g);
    BOOST_CHECK_CLOSE(modularity(g, get(&tie::strength, g), number, number), -0.125, 1e-9);
}

BOOST_AUTO_TEST_CASE_TEMPLATE(every_weight_type_gives_the_triangles, Weight, weight_types) {
    for (const Weight weight : {Weight{1}, Weight{100'000}}) {
        const auto g = make_bridge(weight);
        check_bridge(g, get(boost::edge_weight, g));
    }
}

BOOST_AUTO_TEST_CASE(the_copy_by_rows_equals_the_copy_by_edges) {
    plain_graph plain = planted_groups(500, 1);
    for (edge_ends& ends : plain.ends) {
        if (ends.source == ends.target) ends.target = ends.source == 0 ? 1 : 0;
    }
    const graph_of<double> g = make_graph(plain);
    const auto weight = get(boost::edge_weight, g);
    const auto index = get(boost::vertex_index, g);
    static_assert(detail::copyable_by_rows<graph_of<double>, decltype(get(boost::edge_weight, g)),
                                           decltype(get(boost::vertex_index, g))>);

    const compact_graph by_rows = detail::row_copier(g, weight, {.threads = 8}).copy().value();
    const network copied = to_network(as_undirected(g), weight, index);
    const compact_graph& by_edges = *copied.rows().stored();
    BOOST_CHECK(std::ranges::equal(by_rows.offsets(), by_edges.offsets()));
    BOOST_CHECK(std::ranges::equal(by_rows.targets(), by_edges.targets()));
    BOOST_CHECK(std::ranges::equal(by_rows.weights(), by_edges.weights()));
}

BOOST_AUTO_TEST_CASE(constant_weights_need_no_property) {
    const boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> g(
        bridge_edges.begin(), bridge_edges.end(), 6);
    check_bridge(g, unit_weight);
    check_bridge(g, boost::make_constant_property<decltype(g)::edge_descriptor>(2.5));
}

BOOST_AUTO_TEST_CASE(communities_can_go_to_a_bundle_a_std_map_or_a_pointer) {
    bundled_graph<boost::vecS, boost::vecS> g(bridge_edges.begin(), bridge_edges.end(), 6);
    std::map<std::size_t, int> by_key;
    label_list labels(6);
    louvain_communities(g, unit_weight, get(&person::team, g));
    louvain_communities(g, unit_weight, boost::make_assoc_property_map(by_key));
    louvain_communities(g, unit_weight, labels.data());

    BOOST_TEST(labels == bridge_triangles);
    for (std::size_t v = 0; v < 6; ++v) {
        BOOST_TEST(g[v].team == bridge_triangles[v]);
        BOOST_TEST(by_key.at(v) == static_cast<int>(bridge_triangles[v]));
    }
}

BOOST_AUTO_TEST_CASE(an_index_map_that_was_never_filled_is_refused) {
    bundled_graph<boost::listS, boost::listS> g;
    add_people(g, 6, bridge_edges);
    const auto team = get(&person::team, g);
    BOOST_CHECK_THROW(louvain_communities(g, unit_weight, team, team), input_error);

    g[*vertices(g).first].number = -1;
    BOOST_CHECK_THROW(louvain_communities(g, unit_weight, team, get(&person::number, g)),
                      input_error);
}

BOOST_AUTO_TEST_CASE(an_adjacency_matrix_gives_the_triangles) {
    const boost::adjacency_matrix<boost::undirectedS> g(bridge_edges.begin(), bridge_edges.end(),
                                                        6);
    check_bridge(g, unit_weight);
}

BOOST_AUTO_TEST_CASE(a_csr_graph_works_as_undirected_with_arcs_one_way_or_both) {
    using csr = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, tie>;
    pair_list arcs = bridge_edges;
    const csr one_way(boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), 6);
    check_bridge(as_undirected(one_way), get(&tie::strength, one_way));

    for (const auto& [u, v] : bridge_edges) arcs.emplace_back(v, u);
    const csr both_ways(boost::edges_are_unsorted_multi_pass, arcs.begin(), arcs.end(), 6);
    const auto view = as_undirected(both_ways);
    BOOST_CONCEPT_ASSERT((boost::VertexAndEdgeListGraphConcept<undirected_view<csr>>));
    check_bridge(view, get(&tie::strength, view));
}

BOOST_AUTO_TEST_CASE(opposite_arcs_add_up) {
    const pair_list arcs{{0, 1}, {1, 0}, {1, 2}, {2, 3}};
    const boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS> g(arcs.begin(),
                                                                              arcs.end(), 4);
    const label_list labels{0, 0, 1, 1};
    BOOST_CHECK_CLOSE(modularity(as_undirected(g), unit_weight, labels.data()), 0.21875, 1e-9);
}

BOOST_AUTO_TEST_CASE(with_no_weight_map_the_interior_weights_count) {
    auto g = make_bridge();
    put(boost::edge_weight, g, edge(2, 3, g).first, 2.0);
    const double expected = 6.0 / 8 - 0.5;
    const auto* const triangles = bridge_triangles.data();
    BOOST_CHECK_CLOSE(modularity(g, triangles), expected, 1e-9);
    BOOST_CHECK_CLOSE(modularity(g, triangles, 2), expected - 0.5, 1e-9);
    BOOST_CHECK_CLOSE(modularity(as_undirected(g), triangles), expected, 1e-9);
    BOOST_CHECK_CLOSE(modularity(boost::make_filtered_graph(g, boost::keep_all()), triangles),
                      expected, 1e-9);
    BOOST_CHECK_CLOSE(score_communities(g, triangles).modularity, expected, 1e-9);

    label_list labels(6);
    const cluster_options options{.seed = 3};
    const auto weight = get(boost::edge_weight, g);
    BOOST_TEST(louvain_communities(g, labels.data(), options).modularity ==
               louvain_communities(g, weight, labels.data(), options).modularity);
    BOOST_TEST(leiden_communities(g, labels.data(), {.seed = 3}).modularity ==
               leiden_communities(g, weight, labels.data(), options).modularity);

    using weights = boost::property<boost::edge_weight_t, double>;
    static_assert(
        detail::has_interior_weight<
            boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, weights>>());
    static_assert(detail::has_interior_weight<compact_graph>());
}

BOOST_AUTO_TEST_CASE(with_no_weights_at_all_each_edge_weighs_one) {
    const bundled_graph<boost::vecS, boost::vecS> g(bridge_edges.begin(), bridge_edges.end(), 6);
    label_list labels(6);
    BOOST_CHECK_CLOSE(louvain_communities(g, labels.data()).modularity, bridge_modularity, 1e-9);
    static_assert(!detail::has_interior_weight<boost::compressed_sparse_row_graph<>>());
    static_assert(!detail::has_interior_weight<undirected_view<boost::adjacency_list<>>>());
}

BOOST_FIXTURE_TEST_CASE(a_filtered_graph_is_clustered_without_its_hidden_vertices, gapped_bridge) {
    const cluster_result found = louvain_communities(g, get(boost::edge_weight, g), labels.data());
    BOOST_TEST(labels == (label_list{9, 0, 0, 0, 9, 1, 1, 1}));
    BOOST_TEST(found.communities() == (partition{no_index, 0, 0, 0, no_index, 1, 1, 1}));
    BOOST_TEST(found.community_count == 2U);
    BOOST_TEST(found.isolated == 0U);
    BOOST_CHECK_CLOSE(modularity(g, unit_weight, labels.data()), bridge_modularity, 1e-9);

    const partition_scores scores = score_communities(g, unit_weight, labels.data());
    BOOST_CHECK_CLOSE(scores.communities.at(1).cut_ratio.value(), 1.0 / 9, 1e-9);
}

BOOST_FIXTURE_TEST_CASE(options_for_a_filtered_graph_are_by_vertex_index, gapped_bridge) {
    const label_list start{0, 4, 4, 4, 0, 4, 2, 2};
    const std::vector<int> pinned{0, 0, 0, 1, 0, 1, 1, 0};
    louvain_communities(
        g, unit_weight, labels.data(),
        {.initial = to_partition(g, start.data()), .fixed = vertex_values<bool>(g, pinned.data())});
    BOOST_TEST(labels == (label_list{9, 4, 4, 4, 9, 4, 2, 2}));

    BOOST_CHECK_THROW(louvain_communities(g, unit_weight, labels.data(), {.initial = {0, 0, 0}}),
                      option_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace circlet::test
