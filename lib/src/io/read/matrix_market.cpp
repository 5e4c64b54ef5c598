// Matrix Market: a banner, a line `rows columns entries`, then `row column [value]` for each entry.

#include "io/read/graph_formats.hpp"
#include "io/read/limits.hpp"
#include "io/read/numbered_edges.hpp"
#include "io/read/numbers.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// Whether the entries have values.
bool read_banner(text_reader& text) {
    std::string_view line = text.next_line().value_or("");
    while (trimmed(line).empty() && !text.peek(1).empty()) line = *text.next_line();
    const std::string banner = lower_case(line);
    std::string_view words = banner;
    if (!take_word(words).ends_with("%matrixmarket") || take_word(words) != "matrix") {
        refuse(
            "a Matrix Market file starts with \"%%MatrixMarket matrix\"; if this is an edge "
            "list, give --format edges");
    }
    if (take_word(words) != "coordinate") {
        refuse("only the coordinate form is read; save the matrix as a sparse one");
    }
    const std::string_view field = take_word(words);
    if (field == "complex" || take_word(words) == "skew-symmetric") {
        refuse("a complex or skew-symmetric matrix cannot hold weights, which are zero or more");
    }
    return field != "pattern";
}

}  // namespace

void read_matrix_market(input_file& file, graph_collector& graph) {
    const bool weighted = read_banner(file.text);
    std::string_view sizes = next_data_line(file.text, true).value_or("");
    const std::uint64_t rows = parse_count(take_word(sizes), "number of rows");
    const std::uint64_t columns = parse_count(take_word(sizes), "number of columns");
    const std::uint64_t entries = parse_count(take_word(sizes), "number of entries");
    if (rows != columns) refuse("the matrix is {} by {}, but a graph's is square", rows, columns);

    numbered_edges edges(rows, file.text);
    while (std::optional<std::string_view> line = next_data_line(file.text, true)) {
        if (edges.size() == entries) refuse("there are more entries than the header's {}", entries);
        const index_type source = edges.vertex(take_word(*line));
        const index_type target = edges.vertex(take_word(*line));
        edges.add(source, target,
                  weighted ? std::optional(parse_weight(take_word(*line))) : std::nullopt);
        if (!line->empty())
            refuse("{} is more than the banner allows for", in_quotes(trimmed(*line)));
    }
    if (edges.size() < entries) {
        refuse("the file ends after {} of its {} entries", edges.size(), entries);
    }
    if (rows > 2 * entries + max_unnamed_vertices) {
        throw limit_error(
            fmt::format("{}: {} vertices with {} entries leave more isolated than the limit of {}; "
                        "save the graph as an edge list",
                        file.text.place(0), rows, entries, max_unnamed_vertices));
    }
    std::move(edges).add_to(graph);
}

}  // namespace circlet::detail
