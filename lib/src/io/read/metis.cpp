// METIS: a header `vertices edges [flags [vertex weights]]`, then a line for each vertex that lists
// its neighbours. Every edge is listed from both ends.

#include <bit>

#include "io/read/graph_formats.hpp"
#include "io/read/numbered_edges.hpp"
#include "io/read/numbers.hpp"
#include "io/read/refusal.hpp"
#include "support/random.hpp"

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
    const std::uint64_t weights =
        line.empty() ? 1 : parse_count(take_word(line), "number of weights");
    header.weighted = flags % 10 == 1;
    header.leading_values = flags / 100 + (flags / 10 % 10 == 1 ? weights : 0);
    return header;
}

/// Sums a hash of each arc, with a sign for its direction, so that matching arcs cancel.
class symmetry_check {
public:
    void add(index_type from, index_type to, double weight) {
        if (from == to) return;
        const std::uint64_t pair = std::uint64_t{std::min(from, to)} << 32U | std::max(from, to);
        const std::uint64_t hash = scramble(scramble(pair) + std::bit_cast<std::uint64_t>(weight));
        balance_ += from < to ? hash : -hash;
    }

    [[nodiscard]] bool holds() const { return balance_ == 0; }

private:
    std::uint64_t balance_ = 0;
};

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
                "--format edges",
                vertex, header.vertices);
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
            "--format edges",
            header.vertices);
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
    std::move(edges).add_to(graph);
}

}  // namespace circlet::detail
