// A bipartite graph of shoppers and what they bought goes in; the graph of its communities comes
// out.

#include <iostream>
#include <map>
#include <string>
#include <vector>

#include <boost/graph/adjacency_list.hpp>

#include <circlet/graph_circles.hpp>
#include <circlet/quotient_graph.hpp>

struct node {
    std::string name;
    bool is_shopper = false;
    int community = 0;
};

using purchases = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, node>;

purchases make_purchases() {
    const std::map<std::string, std::vector<std::string>> baskets{
        {"Ada", {"flour", "yeast"}},
        {"Ben", {"flour", "yeast", "twine"}},
        {"Cy", {"seeds", "twine"}},
        {"Dee", {"seeds", "twine", "gloves"}},
        {"Eli", {"paint", "brush", "gloves"}},
        {"Flo", {"paint", "brush"}}};
    purchases g;
    std::map<std::string, purchases::vertex_descriptor> items;
    for (const auto& [shopper, basket] : baskets) {
        const auto buyer = add_vertex({.name = shopper, .is_shopper = true}, g);
        for (const std::string& item : basket) {
            if (!items.contains(item)) items[item] = add_vertex({.name = item}, g);
            add_edge(buyer, items[item], g);
        }
    }
    return g;
}

int main() try {
    purchases g = make_purchases();
    const auto community = get(&node::community, g);

    // The bipartite objective places the items too.
    circlet::detect_communities(circlet::bipartite_circles(g, get(&node::is_shopper, g)), community,
                                {.cluster = {.objective = circlet::objective::bipartite}});
    for (const auto v : boost::make_iterator_range(vertices(g))) {
        std::cout << g[v].name << " is in community " << g[v].community << '\n';
    }

    const auto quotient = circlet::quotient_graph(g, community);
    for (const auto c : boost::make_iterator_range(vertices(quotient))) {
        std::cout << "community " << c << ": " << quotient[c].size << " shoppers and items, "
                  << quotient[c].inner_weight << " purchases\n";
    }
    for (const auto edge : boost::make_iterator_range(edges(quotient))) {
        std::cout << "purchases between " << source(edge, quotient) << " and "
                  << target(edge, quotient) << ": " << get(boost::edge_weight, quotient, edge)
                  << '\n';
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
