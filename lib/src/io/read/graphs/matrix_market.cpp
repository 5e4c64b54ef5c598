// Matrix Market: a banner, a line of sizes, then either `row column [value]` for each entry, or
// every value, column by column.

#include <algorithm>

#include "io/read/circles/circle_exchange.hpp"
#include "io/read/graphs/graph_formats.hpp"
#include "io/read/graphs/numbered_edges.hpp"
#include "io/read/refusal.hpp"
#include "io/read/shape/recognition.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

struct matrix_header {
    bool dense = false;
    bool has_values = false;
    /// If so, only one triangle is listed.
    bool symmetric = false;
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
    std::uint64_t entries = 0;
};

matrix_header read_banner(text_reader& text) {
    std::string_view line = text.next_line().value_or("");
    while (trimmed(line).empty() && !text.peek(1).empty()) line = text.next_line().value_or("");
    const std::string banner = lower_case(line);
    std::string_view words = banner;
    if (!take_word(words).ends_with("%matrixmarket") || take_word(words) != "matrix") {
        refuse(
            "a Matrix Market file starts with \"%%MatrixMarket matrix\"; if this is an edge "
            "list, give {}",
            setting{"format", "edges"});
    }
    const std::string_view form = take_word(words);
    const std::string_view field = take_word(words);
    const std::string_view symmetry = take_word(words);
    if (form != "coordinate" && form != "array")
        refuse("a matrix has the form coordinate or array, not {}", in_quotes(form));
    if (field == "complex" || symmetry == "skew-symmetric") {
        refuse("a complex or skew-symmetric matrix cannot hold weights, which are zero or more");
    }
    return {.dense = form == "array",
            .has_values = field != "pattern",
            .symmetric = symmetry == "symmetric" || symmetry == "hermitian"};
}

matrix_header read_matrix_header(text_reader& text) {
    matrix_header header = read_banner(text);
    std::string_view sizes = next_data_line(text, true).value_or("");
    header.rows = parse_count(take_word(sizes), "number of rows");
    header.columns = parse_count(take_word(sizes), "number of columns");
    if (header.symmetric && header.rows != header.columns)
        refuse("a matrix of {} by {} cannot be symmetric", header.rows, header.columns);
    if (!header.dense) {
        header.entries = parse_count(take_word(sizes), "number of entries");
    } else if (header.symmetric) {
        header.entries = header.rows * (header.rows + 1) / 2;
    } else {
        header.entries = header.rows * header.columns;
    }
    return header;
}

/// Each entry that is not 0, as an edge from its row to its column. With `mirrored`, the entries
/// that a symmetric matrix leaves out too.
numbered_edges read_entries(text_reader& text, const matrix_header& header, bool mirrored) {
    numbered_edges edges(std::max(header.rows, header.columns), text);
    index_type row = 0;
    index_type column = 0;
    std::uint64_t count = 0;
    for (; std::optional<std::string_view> line = next_data_line(text, true); ++count) {
        if (count == header.entries) refuse("there are more entries than the header's {}", count);
        if (!header.dense) {
            row = parse_position(take_word(*line), header.rows, "row");
            column = parse_position(take_word(*line), header.columns, "column");
        } else if (count > 0 && ++row == header.rows) {
            ++column;
            row = header.symmetric ? column : 0;
        }
        std::optional<double> value;
        if (header.has_values) value = parse_weight(take_word(*line));
        if (!line->empty())
            refuse("{} is more than the banner allows for", in_quotes(trimmed(*line)));
        if (value == 0.0) continue;
        edges.add(row, column, value);
        if (mirrored && row != column) edges.add(column, row, value);
    }
    if (count < header.entries)
        refuse("the file ends after {} of its {} entries", count, header.entries);
    edges.check_isolated(text);
    return edges;
}

}  // namespace

bool read_matrix_market(input_file& file, graph_collector& graph) {
    const matrix_header header = read_matrix_header(file.text);
    if (header.rows != header.columns) {
        if (file.found) return false;
        refuse("the matrix is {} by {}, but a graph's is square; if its columns are circles, {}",
               header.rows, header.columns, circles_use);
    }
    numbered_edges edges = read_entries(file.text, header, false);
    graph.declare(header.symmetric ? edge_direction::undirected : edges.fold_if_symmetric());
    std::move(edges).add_to(graph);
    return true;
}

bool read_matrix_market(input_file& file, circle_collector& circles) {
    const matrix_header header = read_matrix_header(file.text);
    if (header.rows == header.columns && file.options.format != file_format::matrix_market) {
        if (file.found) return false;
        refuse(
            "the matrix is square, so it seems to be a graph; {}, or give {} if its columns are "
            "circles",
            graph_use, setting{"format", "mtx"});
    }
    const numbered_edges entries = read_entries(file.text, header, header.symmetric);
    entries.add_to(circles, numbers_as_names(header.rows), numbers_as_names(header.columns));
    file.notify(file.text.place(0), compose("its {} rows are read as members, and its {} columns "
                                            "as circles",
                                            header.rows, header.columns));
    return true;
}

}  // namespace circlet::detail
