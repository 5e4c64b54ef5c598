// METIS: a header `vertices edges [flags [vertex weights]]`, then a line for each vertex that lists
// its neighbours. Every edge is listed from both ends.

#include <algorithm>

#include "io/read/graphs/graph_formats.hpp"
#include "io/read/graphs/numbered_edges.hpp"
#include "io/read/refusal.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

struct metis_header {
    std::uint64_t vertices = 0;
    std::uint64_t edges = 0;
    bool weighted = false;
    /// A vertex's size and weights, which come before its neighbours.
    std::uint64_t leading_values = 0;
};

metis_header read_metis_header(text_reader& text) {
    std::string_view line = next_data_line(text, true).value_or("");
    metis_header header;
    header.vertices = parse_count(take_word(line), "number of vertices");
    header.edges = parse_count(take_word(line), "number of edges");
    if (line.empty()) return header;

    const std::string_view digits = take_word(line);
    if (digits.size() > 3 || digits.find_first_not_of("01") != std::string_view::npos) {
        refuse("METIS flags are up to three digits, each 0 or 1, not {}", in_quotes(digits));
    }
    const std::uint64_t flags = parse_count(digits, "flags");
    // METIS itself takes 0 weights for 1.
    const std::uint64_t weights = std::max<std::uint64_t>(
        1, line.empty() ? 0 : parse_count(take_word(line), "number of weights"));
    header.weighted = flags % 10 == 1;
    header.leading_values = flags / 100 + (flags / 10 % 10 == 1 ? weights : 0);
    return header;
}

}  // namespace

void read_metis(input_file& file, graph_collector& graph) {
    const metis_header header = read_metis_header(file.text);
    const std::string header_place = file.text.place();
    numbered_edges edges(header.vertices, file.text);
    symmetry_check symmetry;

    for (index_type vertex = 0; vertex < header.vertices; ++vertex) {
        std::optional<std::string_view> line = next_data_line(file.text, false);
        if (!line) {
            refuse(
                "the file ends after {} of its {} vertices; if it is an edge list, give "
                "{}",
                vertex, header.vertices, setting{"format", "edges"});
        }
        for (std::uint64_t skipped = 0; skipped < header.leading_values; ++skipped) {
            if (take_word(*line).empty()) refuse("the weight of vertex {} is missing", vertex + 1);
        }
        while (!line->empty()) {
            const index_type neighbour = edges.vertex(take_word(*line));
            std::optional<double> weight;
            if (header.weighted) weight = parse_weight(take_word(*line));
            symmetry.add(vertex, neighbour, weight.value_or(1));
            if (vertex <= neighbour) edges.add(vertex, neighbour, weight);
        }
    }
    if (next_data_line(file.text, true)) {
        refuse(
            "there are more lines than the header's {} vertices; if this is an edge list, give "
            "{}",
            header.vertices, setting{"format", "edges"});
    }
    if (!symmetry.holds()) {
        throw located_error(file.text.place(0),
                            "an edge is listed from only one of its ends, or "
                            "with two weights; METIS lists each from both");
    }
    if (edges.size() != header.edges) {
        throw located_error(
            header_place, fmt::format("the header states {} edges, but there are {}", header.edges,
                                      edges.size()));
    }
    graph.declare(edge_direction::undirected);
    std::move(edges).add_to(graph);
}

}  // namespace circlet::detail
