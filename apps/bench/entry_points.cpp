// Times the library's entry points for survey.py. It loads the inputs once, and then answers each
// name on standard input with the seconds that this call takes.
// Usage: entry_points CIRCLES GRAPH CASCADES PARTITION EGO_DATA THREADS

#include <algorithm>
#include <cstddef>
#include <exception>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <circlet/circlet.hpp>

#include "print_seconds.hpp"

namespace circlet {
namespace {

class call_table {
public:
    template <class Call>
    void add(const std::string& name, Call call) {
        calls_[name] = [call = std::move(call)] { print_seconds(call); };
    }

    void run(const std::string& name) const { calls_.at(name)(); }

private:
    std::map<std::string, std::function<void()>> calls_;
};

std::vector<circle> written_out(const circle_set& circles) {
    std::vector<circle> all(circles.circle_count());
    for (std::size_t nth = 0; nth < all.size(); ++nth) {
        for (const index_type member : circles.members_of(nth)) {
            all[nth].members.emplace_back(circles.members()[member]);
        }
    }
    return all;
}

std::vector<cascade> written_out(const cascade_set& cascades) {
    std::vector<cascade> all(cascades.cascade_count());
    for (std::size_t nth = 0; nth < all.size(); ++nth) {
        auto time = cascades.times_of(nth).begin();
        for (const index_type member : cascades.adopters_of(nth)) {
            all[nth].adoptions.push_back({std::string(cascades.members()[member]), *time++});
        }
    }
    return all;
}

std::vector<weighted_edge> edges_of(const network& graph, unsigned threads) {
    std::vector<weighted_edge> all;
    stream_edges(graph, [&](auto batch) { all.insert(all.end(), batch.begin(), batch.end()); },
                 {.threads = threads});
    return all;
}

struct inputs {
    std::string circle_path, graph_path, cascade_path, partition_path, ego_path;
    unsigned threads;

    read_options reading{.threads = threads};
    induce_options inducing{.threads = threads};
    cluster_options search{.threads = threads};

    circle_set circles = read_circles(circle_path);
    cascade_set cascades = read_cascades(cascade_path);
    ego_data egos = read_ego_data(ego_path);
    network induced = induce_network(circles);
    named_graph ties = read_compact_graph(graph_path, circles.members(), {});
    weighted_graph g = to_graph(ties.graph, ties.names);
    std::vector<weighted_edge> tie_list = edges_of(ties.graph, threads);
    partition found = find_communities(induced).communities();
    partition by_ties = find_communities(ties.graph).communities();
};

circle_set build(const std::vector<circle>& circles, unsigned threads) {
    circle_set_builder builder;
    for (const circle& each : circles) {
        const index_type handle = builder.add_circle();
        for (const std::string& member : each.members) builder.add_membership(handle, member);
    }
    return std::move(builder).build({.threads = threads});
}

void add_evidence_calls(call_table& calls, const inputs& in) {
    const circle_set& circles = in.circles;
    const std::vector<circle> listed = written_out(circles);
    calls.add("read_circles", [&] { return read_circles(in.circle_path, in.reading); });
    calls.add("read_groups", [&] { return read_groups(in.circle_path, in.reading); });
    calls.add("read_partition", [&] { return read_partition(in.partition_path, in.reading); });
    calls.add("read_ego_data", [&] { return read_ego_data(in.ego_path, in.reading); });
    calls.add("read_cascades", [&] { return read_cascades(in.cascade_path, in.reading); });
    calls.add("circle_set", [listed] { return circle_set(listed); });
    calls.add("circle_set_builder", [&in, listed] { return build(listed, in.threads); });
    calls.add("merge", [&] { return merge(circles, in.egos.circles); });
    calls.add("without_members", [&] { return circles.without_members(in.egos.egos); });
    calls.add("with_circles",
              [&] { return circles.with_circles(std::vector(circles.circle_count(), true)); });
    calls.add("shuffle_circles", [&] { return shuffle_circles(circles); });
    calls.add("size_with_egos", [&] { return size_with_egos(in.egos); });
    calls.add("cascade_set", [all = written_out(in.cascades)] { return cascade_set(all); });
    calls.add("shuffle_times", [&] { return shuffle_times(in.cascades); });
    calls.add("activity_cohorts", [&] { return activity_cohorts(in.cascades, 100); });
    calls.add("cohort_agreement", [&] { return cohort_agreement(in.cascades, in.found); });
}

void add_network_calls(call_table& calls, const inputs& in) {
    const network& graph = in.induced;
    calls.add("measure", [&] { return measure(graph, in.found, 1, {.threads = in.threads}); });
    calls.add("induce_network", [&] { return induce_network(in.circles, in.inducing); });
    calls.add("count_edges", [&] { return count_edges(graph, {.threads = in.threads}); });
    calls.add("stream_edges", [&] {
        std::size_t count = 0;
        stream_edges(graph, [&](auto batch) { count += batch.size(); }, {.threads = in.threads});
        return count;
    });
    calls.add("weight_histogram", [&] { return weight_histogram(graph, {.threads = in.threads}); });
    calls.add("score_communities",
              [&] { return score_communities(graph, in.found, {.threads = in.threads}); });
    calls.add("find_overlap",
              [&] { return find_overlap(graph, in.found, {.threads = in.threads}); });
    calls.add("link_communities",
              [&] { return link_communities(graph, in.found, 40, {.threads = in.threads}); });
    calls.add("explain_communities", [&] {
        return explain_communities(in.circles, graph, in.found, {.threads = in.threads});
    });
    calls.add("mix_networks",
              [&] { return mix_networks(graph, in.ties.graph, {.threads = in.threads}); });
}

void add_study_calls(call_table& calls, const inputs& in) {
    const cluster_options& search = in.search;
    calls.add("find_communities", [&] { return find_communities(in.induced, search); });
    calls.add("detect_communities", [&] {
        return detect_communities(in.circles, {.induce = in.inducing, .cluster = search});
    });
    calls.add("circles_by_chance",
              [&] { return circles_by_chance(in.circles, in.inducing, search); });
    calls.add("chance_modularity",
              [&] { return chance_modularity(in.cascades, {.threads = in.threads}, search); });
    calls.add("compare", [&] { return compare(in.induced, in.ties.graph, search); });
    calls.add("sweep", [&] { return sweep(in.induced, {}, search); });
    calls.add("find_consensus", [&] { return find_consensus(in.induced, search); });
    calls.add("choose_resolution", [&] {
        return choose_resolution({in.circles, in.inducing}, search);
    });
}

weighted_graph with_edges(std::size_t vertex_count, std::span<const weighted_edge> edges) {
    weighted_graph g(vertex_count);
    for (const weighted_edge& edge : edges) add_edge(edge.source, edge.target, edge.weight, g);
    return g;
}

void add_building_calls(call_table& calls, const inputs& in) {
    std::vector<edge_ends> ends;
    std::vector<circle> pairs;
    for (const weighted_edge& edge : in.tie_list) {
        ends.push_back({edge.source, edge.target});
        pairs.push_back({.members = {std::to_string(edge.source), std::to_string(edge.target)}});
    }
    const name_table& names = in.ties.names;
    calls.add("add_edge", [&] { return with_edges(names.size(), in.tie_list); });
    calls.add("to_graph", [&] { return to_graph(in.ties.graph, names, {.threads = in.threads}); });
    calls.add("read_graph", [&] { return read_graph(in.graph_path, in.reading); });
    calls.add("induce_graph",
              [&, ties = circle_set(pairs)] { return induce_graph(ties, in.inducing); });
    calls.add("read_compact_graph", [&] { return read_compact_graph(in.graph_path, in.reading); });
    calls.add("compact_graph", [&, ends] {
        return compact_graph(names.size(), ends, {}, repeats::sum, {.threads = in.threads});
    });
    calls.add("align",
              [&] { return align(in.egos.ties, names, in.egos.egos, {.threads = in.threads}); });
}

void add_graph_calls(call_table& calls, const inputs& in) {
    const weighted_graph& g = in.g;
    const auto weight = get(boost::edge_weight, g);
    calls.add("edges(g)", [&, weight] {
        std::vector<double> degrees(num_vertices(g));
        for (const auto edge : boost::make_iterator_range(edges(g))) {
            degrees[source(edge, g)] += weight[edge];
            degrees[target(edge, g)] += weight[edge];
        }
        return degrees;
    });
    calls.add("to_network", [&, weight] { return to_network(g, weight, {.threads = in.threads}); });
    std::vector<std::pair<index_type, index_type>> pairs;
    for (const weighted_edge& edge : in.tie_list) pairs.emplace_back(edge.source, edge.target);
    const boost::compressed_sparse_row_graph<> arcs(boost::edges_are_sorted, pairs.begin(),
                                                    pairs.end(), num_vertices(g));
    calls.add("as_undirected", [&, arcs] {
        return to_network(as_undirected(arcs), boost::static_property_map<int>(1),
                          {.threads = in.threads});
    });
    calls.add("modularity(g)", [&, weight] { return modularity(g, weight, in.by_ties.data()); });
    calls.add("score_communities(g)", [&, weight] {
        return score_communities(g, weight, in.by_ties.data(), {.threads = in.threads});
    });
    calls.add("louvain_communities", [&, weight] {
        partition labels(num_vertices(g));
        return louvain_communities(g, weight, labels.data(), in.search);
    });
    calls.add("leiden_communities", [&, weight] {
        partition labels(num_vertices(g));
        return leiden_communities(g, weight, labels.data(), in.search);
    });
}

struct watches_progress : default_louvain_visitor {
    static void advance(const progress_event& /*progress*/, const network& /*graph*/) {}
};

void add_plugin_calls(call_table& calls, const inputs& in) {
    const std::size_t members = in.circles.member_count();
    weighted_graph two_mode(members + in.circles.circle_count());
    std::vector<int> is_member(members, 1);
    is_member.resize(num_vertices(two_mode), 0);
    std::vector<std::vector<std::size_t>> carried(num_vertices(in.g));
    for (std::size_t circle = 0; circle < in.circles.circle_count(); ++circle) {
        for (const index_type member : in.circles.members_of(circle)) {
            add_edge(member, members + circle, 1.0, two_mode);
            carried[member].push_back(circle);
        }
    }
    calls.add("bipartite_circles",
              [two_mode, is_member] { return bipartite_circles(two_mode, is_member.data()); });
    calls.add("vertex_circles", [&, carried] { return vertex_circles(in.g, carried.data()); });
    calls.add("two_mode_communities", [&] { return two_mode_communities(in.circles, in.search); });
    calls.add("own similarity", [&] {
        const auto dice = [](double shared, double a, double b) { return 2 * shared / (a + b); };
        return detect_communities(in.circles,
                                  {.induce = {.similarity = dice}, .cluster = in.search});
    });
    calls.add("quotient_graph",
              [&] { return quotient_graph(in.g, in.by_ties.data(), {.threads = in.threads}); });
    calls.add("find_consensus(visitor)",
              [&] { return find_consensus(in.induced, in.search, 16, watches_progress()); });

    boost::adjacency_list<> arcs(num_vertices(in.g));
    for (const weighted_edge& edge : in.tie_list) add_edge(edge.source, edge.target, arcs);
    calls.add("louvain_communities(directed)", [&, arcs] {
        partition labels(num_vertices(arcs));
        return louvain_communities(arcs, labels.data(), in.search);
    });
}

void add_writing_calls(call_table& calls, const inputs& in) {
    const name_table& names = in.ties.names;
    calls.add("write_edges", [&] {
        std::ofstream out("/dev/null");
        write_edges(out, in.ties.graph, names, table_format::tsv, {.threads = in.threads});
        return out;
    });
    calls.add("write_graphml", [&] {
        std::ofstream out("/dev/null");
        write_graphml(out, in.ties.graph, names, {}, {.threads = in.threads});
        return out;
    });
}

void add_partition_calls(call_table& calls, const inputs& in) {
    std::vector<std::span<const index_type>> groups;
    for (std::size_t nth = 0; nth < in.circles.circle_count(); ++nth) {
        groups.push_back(in.circles.members_of(nth));
    }
    std::vector<std::string> words;
    for (const index_type label : in.by_ties) words.push_back("group " + std::to_string(label));
    calls.add("std::sort", [&] {
        partition sorted = in.found;
        std::sort(sorted.begin(), sorted.end());
        return sorted;
    });
    calls.add("number_by_size", [&] { return number_by_size(in.found); });
    calls.add("to_partition", [&, words] { return to_partition(in.g, words.data()); });
    calls.add("measure_agreement", [&] { return measure_agreement(in.found, in.by_ties); });
    calls.add("best_match_f1", [&, groups] { return best_match_f1(in.found, groups); });
    calls.add("find_names", [&] { return find_names(in.egos.ties.names, in.circles.members()); });
}

void answer_calls(const inputs& in) {
    call_table calls;
    for (const auto add :
         {add_evidence_calls, add_network_calls, add_study_calls, add_building_calls,
          add_graph_calls, add_plugin_calls, add_writing_calls, add_partition_calls}) {
        add(calls, in);
    }
    for (std::string name; std::getline(std::cin, name);) {
        calls.run(name);
        std::cout << '\n' << std::flush;
    }
}

}  // namespace
}  // namespace circlet

int main(int argc, char** argv) try {
    if (argc != 7) {
        throw std::invalid_argument("give CIRCLES GRAPH CASCADES PARTITION EGO_DATA THREADS");
    }
    const auto threads = static_cast<unsigned>(std::stoul(argv[6]));
    circlet::answer_calls({argv[1], argv[2], argv[3], argv[4], argv[5], threads});
} catch (const std::exception& failure) {
    std::cerr << "entry_points: " << failure.what() << '\n';
    return 1;
}
