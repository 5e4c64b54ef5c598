#include "io/read/numbered_edges.hpp"

#include <string>

#include "io/read/numbers.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {

numbered_edges::numbered_edges(std::uint64_t vertex_count, const text_reader& text)
    : vertex_count_(vertex_count) {
    if (vertex_count <= max_id_count) return;
    throw limit_error(fmt::format("{}: the header states {} vertices; the limit is {}",
                                  text.place(), vertex_count, max_id_count));
}

index_type numbered_edges::vertex(std::string_view number) const {
    const std::uint64_t value = parse_count(number, "vertex");
    if (value == 0 || value > vertex_count_) {
        refuse("there is no vertex {}; this file numbers them from 1 to {}", value, vertex_count_);
    }
    return static_cast<index_type>(value - 1);
}

void numbered_edges::add(index_type source, index_type target, std::optional<double> weight) {
    ends_.push_back(source);
    ends_.push_back(target);
    if (weight) weights_.push_back(*weight);
}

void numbered_edges::add_to(graph_collector& graph) && {
    buffer<index_type> places(vertex_count_);
    for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
        places[vertex] = graph.vertices().add_checked(std::to_string(vertex + 1));
    }
    for (index_type& end : ends_) end = places[end];
    graph.add_edges(ends_, weights_);
}

std::optional<std::string_view> next_data_line(text_reader& text, bool skip_blank) {
    while (const std::optional<std::string_view> line = text.next_line()) {
        const std::string_view content = trimmed(*line);
        if (content.empty() ? !skip_blank : content[0] != '%') return content;
    }
    return std::nullopt;
}

}  // namespace circlet::detail
