#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <type_traits>

#include "io/read/graph_formats.hpp"
#include "io/read/limits.hpp"
#include "io/read/numbers.hpp"
#include "io/read/refusal.hpp"
#include "io/read/row_batches.hpp"

namespace circlet::detail {
namespace {

enum edge_column : std::size_t { source_column, target_column, weight_column };

struct edge_batch {
    id_batch ends;
    buffer<double> weights;
};

/// From 1973, in seconds, to the end of what 64 bits can count in nanoseconds.
bool looks_like_epoch_time(double value) {
    return value >= 1e8 && value <= 1e19;
}

/// Headings such as `u,v` could be ids, so they count only above numbers. A third heading of
/// `weight` settles it for any two.
void pass_doubtful_header(text_reader& text) {
    constexpr auto usual =
        std::to_array<std::string_view>({"u v", "i j", "v1 v2", "head tail", "start end"});
    const std::string_view lines = text.peek(max_quoted_row);
    const std::string_view first = whole_lines(lines, 1);
    row_splitter rows(first, dialect_of(first, false));
    try {
        if (!rows.next()) return;
    } catch (const input_error&) {
        return;  // reading the table will meet the same fault, and can name its line
    }
    const row cells = rows.cells();
    if (cells.size() == 2 && is_known_heading(cells[0]) && lower_case(cells[1]) == "weight")
        refuse("its header has only {} and a weight; an edge needs a source and a target",
               in_quotes(cells[0]));
    const std::string_view second = whole_lines(lines.substr(first.size()), 1);
    const bool header =
        cells.size() == 2
            ? std::ranges::count(usual, lower_case(fmt::format("{} {}", cells[0], cells[1]))) > 0 &&
                  !second.empty() && is_digit(second[0]) && is_numeric(second)
            : cells.size() == 3 && edge_table.roles[weight_column].rank_of(cells[2]) &&
                  !is_numeric(cells[0]);
    if (header) text.consume(first.size(), 1);
}

/// NetworkX writes `{}` after an edge that has no attributes, and `{'weight': 2}` after another.
constexpr std::string_view networkx_weight = "{'weight':";

row_layout edge_layout(input_file& file) {
    pass_doubtful_header(file.text);
    row_layout layout = default_layout(file, edge_table);
    std::string_view first = file.text.peek(1);
    first = trimmed(take_line(first));
    if (layout.width == 4 && layout.style.separator == ' ' &&
        first.find(networkx_weight) != std::string_view::npos) {
        layout.columns[weight_column] = 3;
        return layout;
    }
    if (layout.width > 3) {
        refuse(
            "its rows have {} columns, and no header says what they hold; give --columns "
            "source,target or --columns source,target,weight, with - for a column to skip",
            layout.width);
    }
    layout.width = std::max<std::size_t>(layout.width, 2);
    if (first.ends_with(" {}")) layout.columns[weight_column] = no_column;
    return layout;
}

/// A lone further column may hold weights under a heading that is not one of the usual.
void mention_unread_column(const input_file& file, const row_layout& layout) {
    if (layout.headings.size() != 3 || layout.has(weight_column) || !file.options.columns.empty())
        return;
    const std::string& heading =
        layout.headings[3 - layout.columns[source_column] - layout.columns[target_column]];
    if (heading.empty() || is_known_heading(heading)) return;
    file.notify(file.text.place(),
                fmt::format("column {} is not read; if it holds weights, give --columns {}",
                            in_quotes(heading), in_quotes("weight=" + heading)));
}

double weight_in(row cells, const row_layout& layout, bool assumed) {
    std::string_view text = layout.filled_cell(cells, weight_column);
    if (assumed && cells[2] == networkx_weight && text.ends_with('}')) text.remove_suffix(1);
    const std::optional<double> number = layout.number(text);
    if (!number && assumed) {
        refuse(
            "weight {} is not a number; give --columns source,target if the third column holds "
            "no weights, or head the columns source, target and weight",
            in_quotes(text));
    }
    return checked_weight(number, text);
}

double weight_in(number_row cells, const row_layout& layout, bool /*assumed*/) {
    return layout.filled_cell(cells, weight_column);
}

template <class Row>
void require_no_attributes(Row cells) {
    if constexpr (std::is_same_v<Row, row>) {
        if (cells.back() == "{}") return;
    }
    refuse("{} is not read; write the edges as source, target and weight",
           in_quotes(fmt::to_string(cells.back())));
}

}  // namespace

void read_edge_list(input_file& file, const std::optional<row_layout>& found,
                    graph_collector& graph) {
    const row_layout layout = found ? *found : edge_layout(file);
    mention_unread_column(file, layout);
    const bool has_attributes = !found && layout.width == 3 && !layout.has(weight_column);
    const auto parse = [&](auto cells, edge_batch& batch, index_access access) {
        if (!layout.holds_data(cells)) return;
        batch.ends.push_back(graph.vertices(), layout.filled_cell(cells, source_column), access);
        batch.ends.push_back(graph.vertices(), layout.filled_cell(cells, target_column), access);
        if (layout.has(weight_column)) {
            batch.weights.push_back(weight_in(cells, layout, !found));
        } else if (has_attributes) {
            require_no_attributes(cells);
        }
    };

    std::size_t weights = 0;
    std::size_t times = 0;
    const auto commit = [&](edge_batch& batch) {
        graph.add_edges(batch.ends.resolve(graph.vertices()), batch.weights);
        weights += batch.weights.size();
        times +=
            static_cast<std::size_t>(std::ranges::count_if(batch.weights, looks_like_epoch_time));
        batch.ends.clear();
        batch.weights.clear();
    };
    read_batches<edge_batch>(file, layout.style, layout.number_width(), parse, commit);

    if (!found && 2 * times > weights) {
        throw located_error(file.text.place(0),
                            "the third column looks like times rather than weights; give --columns "
                            "source,target to skip it, or --columns source,target,weight");
    }
}

}  // namespace circlet::detail
