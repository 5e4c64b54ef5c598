#include "io/read/graphs/numbered_edges.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "io/read/text/numbers.hpp"
#include "support/random.hpp"

namespace circlet::detail {

numbered_edges::numbered_edges(std::uint64_t vertex_count, const text_reader& text)
    : vertex_count_(vertex_count) {
    if (vertex_count <= max_id_count) return;
    throw limit_error(fmt::format("{}: the header states {} vertices; the limit is {}",
                                  text.place(), vertex_count, max_id_count));
}

index_type numbered_edges::vertex(std::string_view number) const {
    return parse_position(number, vertex_count_, "vertex");
}

void numbered_edges::add(index_type source, index_type target, std::optional<double> weight) {
    if (weight && weights_.empty()) weights_.resize(size(), 1.0);
    if (weight || !weights_.empty()) weights_.push_back(weight.value_or(1));
    ends_.push_back(source);
    ends_.push_back(target);
}

void numbered_edges::add_all(const numbered_edges& others) {
    for (std::size_t edge = 0; edge < others.size(); ++edge) {
        add(others.ends_[2 * edge], others.ends_[2 * edge + 1], others.weight_of(edge));
    }
}

edge_direction numbered_edges::fold_if_symmetric() {
    symmetry_check symmetry;
    for (std::size_t edge = 0; edge < size(); ++edge) {
        symmetry.add(ends_[2 * edge], ends_[2 * edge + 1], weight_of(edge).value_or(1));
    }
    if (!symmetry.holds()) return edge_direction::directed;

    std::size_t kept = 0;
    for (std::size_t edge = 0; edge < size(); ++edge) {
        if (ends_[2 * edge] < ends_[2 * edge + 1]) continue;
        ends_[2 * kept] = ends_[2 * edge];
        ends_[2 * kept + 1] = ends_[2 * edge + 1];
        if (!weights_.empty()) weights_[kept] = weights_[edge];
        ++kept;
    }
    ends_.resize(2 * kept);
    if (!weights_.empty()) weights_.resize(kept);
    return edge_direction::undirected;
}

void numbered_edges::check_isolated(const text_reader& text) const {
    if (vertex_count_ <= 2 * size() + max_unnamed_vertices) return;
    throw limit_error(
        fmt::format("{}: {} vertices with {} entries leave more isolated than the limit of {}; "
                    "save the entries as a table",
                    text.place(0), vertex_count_, size(), max_unnamed_vertices));
}

void numbered_edges::add_to(graph_collector& graph, std::span<const index_type> places) && {
    for (index_type& end : ends_) end = places[end];
    graph.add_edges(ends_, weights_);
}

void numbered_edges::add_to(graph_collector& graph) && {
    buffer<index_type> places(vertex_count_);
    for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
        places[vertex] = graph.vertices().add_checked(std::to_string(vertex + 1));
    }
    std::move(*this).add_to(graph, places);
}

void numbered_edges::add_to(circle_collector& circles, const name_table& members,
                            const name_table& names) const {
    const buffer<index_type> member_of = circles.members().add_all(members);
    buffer<index_type> circle_of = circles.names().add_all(names);
    for (index_type& name : circle_of) name = circles.add_circle(no_index, name);
    for (std::size_t edge = 0; edge < size(); ++edge) {
        const index_type member = member_of[ends_[2 * edge]];
        const index_type circle = circle_of[ends_[2 * edge + 1]];
        weights_.empty() ? circles.add_membership(circle, member)
                         : circles.add_membership(circle, member, weights_[edge]);
    }
}

void symmetry_check::add(index_type from, index_type to, double weight) {
    if (from == to || weight == 0) return;
    const std::uint64_t pair = std::uint64_t{std::min(from, to)} << 32U | std::max(from, to);
    const std::uint64_t hash = scramble(scramble(pair) + std::bit_cast<std::uint64_t>(weight));
    balance_ += from < to ? hash : -hash;
}

index_type parse_position(std::string_view number, std::uint64_t count, std::string_view what) {
    const std::uint64_t value = parse_count(number, what);
    if (value == 0 || value > count) {
        refuse("there is no {} {}; this file numbers them from 1 to {}", what, value, count);
    }
    return static_cast<index_type>(value - 1);
}

name_table numbers_as_names(std::size_t count, std::size_t first) {
    name_table names;
    while (names.size() < count) names.push_back(std::to_string(first + names.size()));
    return names;
}

std::optional<std::string_view> next_data_line(text_reader& text, bool skip_blank) {
    while (const std::optional<std::string_view> line = text.next_line()) {
        const std::string_view content = trimmed(*line);
        if (content.empty() ? !skip_blank : content[0] != '%') return content;
    }
    return std::nullopt;
}

}  // namespace circlet::detail
