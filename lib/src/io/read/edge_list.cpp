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
    for (const sampled_row& first : first_rows(file.text.peek(1), layout.style, 1)) {
        if (first.filled_width() == 2 && is_known_heading(first[0]) &&
            lower_case(first[1]) == "weight")
            refuse("its header has only {} and a weight; an edge needs a source and a target",
                   in_quotes(first[0]));
    }
    if (layout.width > 3) {
        refuse(
            "its rows have {} columns, and no header says what they hold; give {} or {}, with - "
            "for a "
            "column to skip, or {} if it is an adjacency matrix",
            layout.width, setting{"columns", "source,target"},
            setting{"columns", "source,target,weight"}, setting{"format", "matrix"});
    }
    layout.width = std::max<std::size_t>(layout.width, 2);
    return layout;
}

double weight_in(row cells, const row_layout& layout, bool assumed) {
    const std::string_view text = layout.filled_cell(cells, weight_column);
    const std::optional<double> number = layout.number(text);
    if (!number && assumed) {
        refuse(
            "weight {} is not a number; give {} if the third column holds no weights, or head the "
            "columns source, target and weight",
            in_quotes(text), setting{"columns", "source,target"});
    }
    return checked_weight(number, text);
}

double weight_in(number_row cells, const row_layout& layout, bool /*assumed*/) {
    return layout.filled_cell(cells, weight_column);
}

}  // namespace

void read_edge_list(input_file& file, const std::optional<row_layout>& found,
                    graph_collector& graph) {
    const row_layout layout = found ? *found : edge_layout(file);
    const auto parse = [&](auto cells, edge_batch& batch, index_access access) {
        if (!layout.holds_data(cells)) return;
        batch.ends.push_back(graph.vertices(), layout.filled_cell(cells, source_column), access);
        batch.ends.push_back(graph.vertices(), layout.filled_cell(cells, target_column), access);
        if (layout.has(weight_column)) batch.weights.push_back(weight_in(cells, layout, !found));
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
        throw located_error(
            file.text.place(0),
            compose(
                "the third column looks like times rather than weights; give {} to skip it, or {}",
                setting{"columns", "source,target"}, setting{"columns", "source,target,weight"}));
    }
}

}  // namespace circlet::detail
