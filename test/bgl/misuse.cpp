// Compiled once for each MISUSE_ macro, and once with none, which shows that each failure is due
// to its own line.

#include <cstddef>
#include <utility>
#include <vector>

#include <boost/graph/adjacency_list.hpp>

#include <circlet/induce_graph.hpp>
#include <circlet/louvain_communities.hpp>
#include <circlet/modularity.hpp>

struct forgets_the_graph : circlet::default_louvain_visitor {
    void finish_level(const circlet::level_event& level);
};

struct returns_bool : circlet::default_louvain_visitor {
    bool finish_sweep(const circlet::sweep_event& sweep, const circlet::weighted_graph& g);
};

struct only_vertices {};
std::pair<int*, int*> vertices(const only_vertices& g);
int num_vertices(const only_vertices& g);

void misuse(circlet::weighted_graph& g, std::vector<std::size_t>& labels) {
    const boost::static_property_map<int> one(1);
    circlet::louvain_communities(g, one, labels.data());

#if defined(MISUSE_no_vertex_list)
    circlet::louvain_communities(labels, labels.data());
#elif defined(MISUSE_no_edge_list)
    labels[0] = circlet::modularity(only_vertices(), one, labels.data(), labels.data());
#elif defined(MISUSE_missing_index)
    const boost::adjacency_list<boost::listS, boost::listS, boost::undirectedS> listed;
    circlet::louvain_communities(listed, one, boost::dummy_property_map());
#elif defined(MISUSE_swapped_maps)
    circlet::louvain_communities(g, get(boost::vertex_index, g), labels.data());
#elif defined(MISUSE_bare_vector)
    circlet::louvain_communities(g, one, labels);
#elif defined(MISUSE_constant_labels)
    circlet::louvain_communities(
        g, one, boost::make_iterator_property_map(labels.cbegin(), get(boost::vertex_index, g)));
#elif defined(MISUSE_wrong_handler)
    circlet::louvain_communities(g, one, labels.data(), {}, forgets_the_graph());
#elif defined(MISUSE_wrong_return)
    circlet::louvain_communities(g, one, labels.data(), {}, returns_bool());
#elif defined(MISUSE_integer_weights)
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, int>
        own;
    circlet::induce_graph(circlet::circle_set(), own, get(boost::edge_bundle, own),
                          boost::dummy_property_map());
#endif
}
