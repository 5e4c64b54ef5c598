#include <algorithm>

#include "io/read/graph_formats.hpp"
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

row_layout edge_layout(input_file& file) {
    row_layout layout = default_layout(file, edge_table);
    if (layout.width > 3) {
        refuse(
            "its rows have {} columns, and no header says what they hold; give --columns "
            "source,target or --columns source,target,weight, with - for a column to skip",
            layout.width);
    }
    layout.width = std::max<std::size_t>(layout.width, 2);
    std::string_view first = file.text.peek(1);
    // NetworkX writes this for an edge that has no attributes.
    if (trimmed(take_line(first)).ends_with(" {}")) layout.columns[weight_column] = no_column;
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
    const std::string_view text = layout.filled_cell(cells, weight_column);
    const std::optional<double> number = layout.number(text);
    if (!number && assumed) {
        refuse(
            "weight {} is not a number; give --columns source,target if the third column holds "
            "no weights, or head the columns source, target and weight",
            in_quotes(text));
    }
    return checked_weight(number, text);
}

}  // namespace

void read_edge_list(input_file& file, const std::optional<row_layout>& found,
                    graph_collector& graph) {
    const row_layout layout = found ? *found : edge_layout(file);
    mention_unread_column(file, layout);
    const auto parse = [&](row cells, edge_batch& batch, index_access access) {
        if (!layout.holds_data(cells)) return;
        batch.ends.push_back(graph.vertices(), layout.filled_cell(cells, source_column), access);
        batch.ends.push_back(graph.vertices(), layout.filled_cell(cells, target_column), access);
        if (layout.has(weight_column)) {
            batch.weights.push_back(weight_in(cells, layout, !found));
        } else if (!found && layout.width == 3 && cells.back() != "{}") {
            refuse("{} is not read; write the edges as source, target and weight",
                   in_quotes(cells.back()));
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
    read_batches<edge_batch>(file, layout.style, parse, commit);

    if (!found && 2 * times > weights) {
        throw located_error(file.text.place(0),
                            "the third column looks like times rather than weights; give --columns "
                            "source,target to skip it, or --columns source,target,weight");
    }
}

}  // namespace circlet::detail
