// The paper's method through Boost.Graph: induce a graph from circles, cluster it under the eye of
// a visitor, and score the communities on that graph and on the real ties.

#include <cstddef>
#include <iostream>
#include <vector>

#include <circlet/circlet.hpp>

struct level_printer : circlet::default_louvain_visitor {
    static void finish_level(const circlet::level_event& level, const circlet::weighted_graph&) {
        if (level.polishing) return;
        std::cout << "level " << level.index << ": " << level.node_count << " nodes in "
                  << level.community_count << " communities\n";
    }
};

void run(const char* folder) {
    const circlet::circle_set circles = circlet::read_circles(folder);
    const auto g = circlet::induce_graph(circles, {.theta = 0.0});  // a boost::adjacency_list

    std::vector<std::size_t> labels(num_vertices(g));
    auto community = boost::make_iterator_property_map(labels.begin(), get(boost::vertex_index, g));
    const auto found =
        circlet::louvain_communities(g, get(boost::edge_weight, g), community, {}, level_printer());
    std::cout << "Q on the induced graph: " << found.modularity << '\n';

    const auto ties = circlet::read_graph(folder, circles.members());
    const auto everyone = circlet::extend_with_singletons(labels, num_vertices(ties));
    std::cout << "Q on the ties: "
              << circlet::modularity(ties, get(boost::edge_weight, ties), everyone.data()) << '\n';
}

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: paper_method EGO_DATA, such as datasets/town\n";
        return 2;
    }
    try {
        run(argv[1]);
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
