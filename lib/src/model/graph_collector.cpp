#include "model/graph_collector.hpp"

#include <algorithm>
#include <utility>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "support/compose.hpp"
#include "support/growth.hpp"

namespace circlet {
namespace detail {
namespace {

/// Renumbers the edges and their weights, if any, and removes those that lose an end.
void renumber_edges(buffer<edge_ends>& edges, buffer<double>& weights,
                    std::span<const index_type> places) {
    std::size_t kept = 0;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        const edge_ends ends{places[edges[edge].source], places[edges[edge].target]};
        if (ends.source == no_index || ends.target == no_index) continue;
        if (!weights.empty()) weights[kept] = weights[edge];
        edges[kept++] = ends;
    }
    edges.resize(kept);
    if (!weights.empty()) weights.resize(kept);
}

/// Adds the reverse of each edge but the loops.
void add_reverses(buffer<edge_ends>& edges, buffer<double>& weights) {
    const std::size_t count = edges.size();
    for (std::size_t edge = 0; edge < count; ++edge) {
        const edge_ends ends = edges[edge];
        if (ends.source == ends.target) continue;
        edges.push_back({ends.target, ends.source});
        if (!weights.empty()) weights.push_back(weights[edge]);
    }
}

template <class T>
void move_to_end(buffer<T>& from, buffer<T>& to) {
    if (to.empty()) return to.swap(from);
    std::ranges::copy(from, extend(to, from.size()).begin());
    from.clear();
}

/// Adds to `arranged` each of `names` that is not `dropped`, and gives its place there.
buffer<index_type> place_vertices(const name_table& names, const name_table& dropped,
                                  name_index& arranged) {
    name_index unwanted;
    unwanted.add_all(dropped);
    buffer<index_type> places(names.size());
    for (std::size_t vertex = 0; vertex < names.size(); ++vertex) {
        const bool wanted = unwanted.find(names[vertex]) == no_index;
        places[vertex] = wanted ? arranged.add_checked(names[vertex]) : no_index;
    }
    return places;
}

}  // namespace

void graph_collector::set_label(index_type vertex, std::string_view label) {
    if (label.empty()) return;
    if (vertex >= label_of_.size()) label_of_.resize(vertices_.size(), no_index);
    if (label_of_[vertex] != no_index) return;
    label_of_[vertex] = static_cast<index_type>(labels_.size());
    labels_.push_back(label);
}

void graph_collector::add_edges(std::span<const index_type> ends, std::span<const double> weights) {
    const std::span edges = extend(weights.empty() ? plain_ : weighted_, ends.size() / 2);
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        edges[edge] = {ends[2 * edge], ends[2 * edge + 1]};
    }
    std::ranges::copy(weights, extend(weights_, weights.size()).begin());
}

void graph_collector::take_edges(graph_collector&& other, std::span<const index_type> places) {
    buffer<double> no_weights;
    renumber_edges(other.plain_, no_weights, places);
    renumber_edges(other.weighted_, other.weights_, places);
    move_to_end(other.plain_, plain_);
    move_to_end(other.weighted_, weighted_);
    move_to_end(other.weights_, weights_);
    declare(other.direction_);
}

void graph_collector::keep_direction() {
    if (direction_ == edge_direction::mixed) {
        throw input_error(
            compose("the graph has both arcs and undirected edges; save each edge as two arcs, or "
                    "leave out {}",
                    setting{"directed"}));
    }
    directed_ = true;
    if (direction_ != edge_direction::undirected) return;
    buffer<double> no_weights;
    add_reverses(plain_, no_weights);
    add_reverses(weighted_, weights_);
}

void graph_collector::add(const named_graph& graph) {
    directed_ = graph.graph.is_directed();
    declare(graph.direction);
    vertices_ = name_index(graph.names);
    for (index_type vertex = 0; vertex < graph.labels.size(); ++vertex) {
        set_label(vertex, graph.labels[vertex]);
    }
    add_edges_of(graph.graph);
}

void graph_collector::add_edges_of(const compact_graph& graph) {
    bool plain = weighted_.empty();
    graph.for_each_edge([&](edge_ends /*ends*/, double weight) { plain &= weight == 1; });
    (plain ? plain_ : weighted_).reserve(weighted_.size() + graph.arc_count());
    graph.for_each_edge(
        [&](edge_ends ends, double weight) { plain ? add_edge(ends) : add_edge(ends, weight); });
}

named_graph graph_collector::finish(const name_table& members, const name_table& dropped,
                                    repeats repeated, const run_limits& limits) && {
    named_graph result;
    result.names = std::exchange(vertices_, {}).release();
    result.listed_vertices = result.names.size();
    result.direction = direction_;
    if (!members.empty() || !dropped.empty()) {
        name_index arranged(members);
        const buffer<index_type> places = place_vertices(result.names, dropped, arranged);
        result.names = std::move(arranged).release();
        result.listed_vertices -= static_cast<std::size_t>(std::ranges::count(places, no_index));
        renumber_to(places, result.names.size());
    }
    if (!labels_.empty()) {
        label_of_.resize(result.names.size(), no_index);
        for (const index_type label : label_of_) {
            result.labels.push_back(label == no_index ? "" : labels_[label]);
        }
    }

    const std::size_t listed_edges = plain_.size() + weights_.size() -
                                     static_cast<std::size_t>(std::ranges::count(weights_, 0.0));
    result.graph = build(result.names.size(), repeated, limits);
    result.repeat_count = listed_edges - result.graph.arc_count();
    return result;
}

void graph_collector::renumber_to(std::span<const index_type> places, std::size_t vertex_count) {
    buffer<double> no_weights;
    renumber_edges(plain_, no_weights, places);
    renumber_edges(weighted_, weights_, places);
    if (labels_.empty()) return;
    const auto old = std::exchange(label_of_, buffer<index_type>(vertex_count, no_index));
    for (std::size_t vertex = 0; vertex < old.size(); ++vertex) {
        if (places[vertex] != no_index) label_of_[places[vertex]] = old[vertex];
    }
}

compact_graph graph_collector::build(std::size_t vertex_count, repeats repeated,
                                     const run_limits& limits) {
    const auto graph_of = [&](std::span<const edge_ends> edges, std::span<const double> weights,
                              repeats rule) {
        return directed_ ? compact_graph::directed(vertex_count, edges, weights, rule, limits)
                         : compact_graph(vertex_count, edges, weights, rule, limits);
    };
    if (weighted_.empty()) return graph_of(plain_, {}, repeated);
    if (!plain_.empty()) add_edges_of(graph_of(plain_, {}, repeated));
    return graph_of(weighted_, weights_, repeats::sum);
}

}  // namespace detail

named_graph align(const named_graph& graph, const name_table& members, const name_table& dropped,
                  const run_limits& limits) {
    const memory_limit limit(limits.max_memory);
    detail::graph_collector collector;
    collector.add(graph);
    named_graph aligned = std::move(collector).finish(members, dropped, repeats::sum, limits);
    aligned.repeat_count = graph.repeat_count;
    return aligned;
}

}  // namespace circlet
