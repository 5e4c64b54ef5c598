// Times one call of the library, or of what it is compared with, for bench.py. It prints the
// seconds, and then the modularity if there is one.

#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <map>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <circlet/circlet.hpp>

#include "print_seconds.hpp"

#if __has_include(<boost/graph/louvain_clustering.hpp>)
#include <boost/graph/louvain_clustering.hpp>
#define HAS_BOOST_LOUVAIN
#endif

namespace {

struct job {
    std::string path;
    unsigned threads = 0;
    std::uint64_t seed = 0;
};

template <class Cluster>
void time_clustering(const job& given, const Cluster& cluster) {
    const circlet::weighted_graph g = circlet::read_graph(given.path);
    const auto weight = get(boost::edge_weight, g);
    std::vector<std::size_t> labels(num_vertices(g));
    const auto community =
        boost::make_iterator_property_map(labels.begin(), get(boost::vertex_index, g));
    print_seconds([&] { return cluster(g, weight, community); });
    std::cout << ' ' << circlet::modularity(g, weight, community);
}

void time_louvain_communities(const job& given) {
    time_clustering(given, [&](const auto& g, auto weight, auto community) {
        return circlet::louvain_communities(g, weight, community,
                                            {.seed = given.seed, .threads = given.threads});
    });
}

void time_louvain_clustering([[maybe_unused]] const job& given) {
#ifdef HAS_BOOST_LOUVAIN
    time_clustering(given, [&](const auto& g, auto weight, auto community) {
        return boost::louvain_clustering(g, community, weight, std::mt19937(given.seed));
    });
#else
    throw std::runtime_error("louvain_clustering needs a build against Boost 1.92 or newer");
#endif
}

void time_induce_graph(const job& given) {
    const circlet::circle_set circles = circlet::read_circles(given.path);
    print_seconds([&] { return circlet::induce_graph(circles, {.threads = given.threads}); });
}

void time_two_mode(const job& given) {
    const circlet::circle_set circles = circlet::read_circles(given.path);
    circlet::cluster_result found;
    print_seconds([&] {
        found =
            circlet::two_mode_communities(circles, {.seed = given.seed, .threads = given.threads});
        return found.community_count;
    });
    std::cout << ' ' << found.modularity;
}

void time_exact_detection(const job& given, const circlet::circle_similarity& similarity) {
    const circlet::circle_set circles = circlet::read_circles(given.path);
    print_seconds([&] {
        return circlet::detect_communities(
            circles, {.induce = {.similarity = similarity, .exact = true},
                      .cluster = {.seed = given.seed, .threads = given.threads}});
    });
}

void time_own_jaccard(const job& given) {
    time_exact_detection(
        given, [](double shared, double a, double b) { return shared / (a + b - shared); });
}

void time_built_in_jaccard(const job& given) {
    time_exact_detection(given, {});
}

void time_add_edge(const job& given) {
    const circlet::network induced = circlet::induce_network(circlet::read_circles(given.path));
    std::vector<circlet::weighted_edge> all;
    all.reserve(circlet::count_edges(induced));
    circlet::stream_edges(induced,
                          [&](auto batch) { all.insert(all.end(), batch.begin(), batch.end()); });
    print_seconds([&] {
        circlet::weighted_graph g(induced.member_count());
        for (const auto& edge : all) add_edge(edge.source, edge.target, edge.weight, g);
        return g;
    });
}

void time_stream_arcs(const job& given) {
    const circlet::compact_graph g = circlet::read_compact_graph(given.path).graph;
    volatile double sum = 0;  // or the compiler would leave the pass out
    print_seconds([&] {
        sum = std::reduce(g.targets().begin(), g.targets().end()) +
              std::reduce(g.weights().begin(), g.weights().end());
        return sum;
    });
}

}  // namespace

int main(int argc, char** argv) try {
    const std::map<std::string, void (*)(const job&)> jobs{
        {"louvain_communities", time_louvain_communities},
        {"louvain_clustering", time_louvain_clustering},
        {"induce_graph", time_induce_graph},
        {"two_mode_communities", time_two_mode},
        {"own_jaccard", time_own_jaccard},
        {"built_in_jaccard", time_built_in_jaccard},
        {"add_edge", time_add_edge},
        {"stream_arcs", time_stream_arcs},
    };
    if (argc != 5 || !jobs.contains(argv[1])) {
        throw std::runtime_error("usage: library_calls JOB FILE THREADS SEED");
    }
    std::cout << std::setprecision(12);
    jobs.at(argv[1])({argv[2], static_cast<unsigned>(std::stoul(argv[3])), std::stoull(argv[4])});
    std::cout << '\n';
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
