// Leiden on a graph that the program already has: bundled properties, and vertices in a list, which
// therefore need an index map.

#include <iostream>
#include <map>
#include <string>

#include <boost/graph/adjacency_list.hpp>

#include <circlet/graph_scores.hpp>
#include <circlet/leiden_communities.hpp>

struct person {
    std::string name;
    std::size_t index = 0;
    int team = 0;
};

struct contact {
    int messages = 0;
};

using office =
    boost::adjacency_list<boost::vecS, boost::listS, boost::undirectedS, person, contact>;

void add_contacts(office& g) {
    std::map<std::string, office::vertex_descriptor> people;
    for (const char* name : {"Ada", "Ben", "Cy", "Dee", "Eli", "Flo"}) {
        people[name] = add_vertex({.name = name, .index = num_vertices(g)}, g);
    }
    add_edge(people["Ada"], people["Ben"], {12}, g);
    add_edge(people["Ada"], people["Cy"], {9}, g);
    add_edge(people["Ben"], people["Cy"], {14}, g);
    add_edge(people["Cy"], people["Dee"], {2}, g);
    add_edge(people["Dee"], people["Eli"], {11}, g);
    add_edge(people["Eli"], people["Flo"], {8}, g);
}

int main() try {
    office g;
    add_contacts(g);
    const auto weight = get(&contact::messages, g);
    const auto team = get(&person::team, g);
    const auto index = get(&person::index, g);

    circlet::leiden_communities(g, weight, team, index, {.effort = circlet::effort::best});
    const auto scores = circlet::score_communities(g, weight, team, index);

    for (auto* const v : boost::make_iterator_range(vertices(g))) {
        std::cout << g[v].name << " is in team " << g[v].team << ", of conductance "
                  << scores.communities[g[v].team].conductance.value_or(0) << '\n';
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
