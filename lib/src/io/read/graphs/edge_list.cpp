#include <algorithm>
#include <set>
#include <unordered_set>

#include "io/read/graphs/graph_formats.hpp"
#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/cell_lists.hpp"
#include "io/read/rows/cell_values.hpp"
#include "io/read/rows/row_batches.hpp"
#include "io/read/text/numbers.hpp"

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

[[noreturn]] void refuse_wide_rows(std::span<const sampled_row> rows) {
    const std::size_t width = rows[0].filled_width();
    const auto count_rows = [&](const auto& holds) {
        return static_cast<std::size_t>(std::ranges::count_if(rows, holds));
    };
    const std::size_t numeric = count_rows(
        [](const sampled_row& each) { return std::ranges::all_of(each.cells, is_mark_like); });
    const bool weighted =
        count_rows([](const sampled_row& each) { return is_number_like(each[2]); }) == rows.size();
    if (numeric == width || (numeric == rows.size() && width > 20))
        refuse(
            "it has as many columns as a matrix, and no header; give {} if it is an adjacency "
            "matrix, "
            "or else {}",
            setting{"format", "matrix"}, setting{"columns", "source,target"});
    refuse(
        "its rows have {} columns, and no header says what they hold; give {}{}, with - for a "
        "column to skip",
        width, setting{"columns", "source,target"},
        weighted ? compose(" or {}", setting{"columns", "source,target,weight"}) : message());
}

row_layout edge_layout(input_file& file) {
    row_layout layout = default_layout(file, edge_table);
    const std::vector<sampled_row> rows =
        first_rows(file.text.peek(max_quoted_row), layout.style, 20);
    if (layout.width == 2 && !rows.empty() && is_known_heading(rows[0][0]) &&
        lower_case(rows[0][1]) == "weight")
        refuse("its header has only {} and a weight; an edge needs a source and a target",
               in_quotes(rows[0][0]));
    std::set<std::size_t> widths;
    for (const sampled_row& each : rows) widths.insert(each.filled_width());
    if (widths.size() > 2)
        refuse(
            "its lines differ in length, so it is no edge list; give {} if each holds a vertex "
            "and its neighbours",
            setting{"format", "adjlist"});
    if (layout.width > 3) refuse_wide_rows(rows);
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

/// What separates several targets in a cell, as in `Ann,"Bo, Cy"`: a mark between two ids that the
/// first rows also have as sources. Empty if there is none.
std::string target_separator(input_file& file, const row_layout& layout) {
    const std::string_view lines = file.text.peek(16384);
    if (file.options.split == "none" || !may_hold_lists(lines, layout.style.separator)) return {};
    const std::vector<sampled_row> rows = first_rows(lines, layout.style, 200);
    std::unordered_set<std::string_view> sources;
    for (const sampled_row& each : rows) sources.insert(each[layout.columns[source_column]]);
    for (const sampled_row& each : rows) {
        std::string_view rest = each[layout.columns[target_column]];
        const std::size_t mark = rest.find_first_of(",;|\n");
        if (mark == std::string_view::npos || sources.contains(rest)) continue;
        const std::string_view separator = rest.substr(mark, 1);
        if (sources.contains(trimmed(take_until(rest, separator))) &&
            sources.contains(trimmed(take_until(rest, separator))))
            return std::string(separator);
    }
    return {};
}

/// Rows with any number of targets, in several columns or between each `separator`.
void read_target_lists(input_file& file, row_layout layout, const std::string& separator,
                       graph_collector& graph) {
    layout.is_wide = true;
    const std::vector<std::size_t> columns = layout.columns.of(target_column);
    for_each_row(file, layout.style, [&](row cells, std::size_t /*line*/) {
        if (!layout.holds_data(cells)) return;
        const index_type source = graph.vertices().add(layout.filled_cell(cells, source_column));
        for (const std::size_t column : columns) {
            for (std::string_view rest = column < cells.size() ? cells[column] : "";
                 !rest.empty();) {
                const std::string_view target = trimmed(take_until(rest, separator));
                if (target.empty()) continue;
                graph.add_edge({source, graph.vertices().add(target)},
                               layout.has(weight_column)
                                   ? std::optional(weight_in(cells, layout, false))
                                   : std::nullopt);
            }
        }
    });
    file.notify(file.text.place(0), "each row is read as a vertex and a list of its neighbours");
}

}  // namespace

void read_edge_list(input_file& file, const std::optional<row_layout>& found,
                    graph_collector& graph) {
    const row_layout layout = found ? *found : edge_layout(file);
    const std::string separator = layout.headings.empty() ? "" : target_separator(file, layout);
    if (!separator.empty() || !layout.columns.further[target_column].empty())
        return read_target_lists(file, layout, separator, graph);

    const auto parse = [&](auto cells, edge_batch& batch, index_access access) {
        if (!layout.holds_data(cells)) return;
        batch.ends.push_back(graph.vertices(), layout.filled_cell(cells, source_column), access);
        batch.ends.push_back(graph.vertices(), layout.filled_cell(cells, target_column), access);
        if (layout.has(weight_column)) batch.weights.push_back(weight_in(cells, layout, !found));
    };

    std::size_t weights = 0;
    std::size_t times = 0;
    const auto commit = [&](edge_batch& batch) { batch.ends.resolve_unspelt(graph.vertices()); };
    const auto store = [&](edge_batch& batch) {
        graph.vertices().spell_numbers();
        graph.add_edges(batch.ends.indices(), batch.weights);
        weights += batch.weights.size();
        times +=
            static_cast<std::size_t>(std::ranges::count_if(batch.weights, looks_like_epoch_time));
        batch.ends.clear();
        batch.weights.clear();
    };
    read_batches<edge_batch>(file, layout.style, layout.number_width(), parse, commit, store);

    if (!found && 2 * times > weights) {
        throw located_error(
            file.text.place(0),
            compose(
                "the third column looks like times rather than weights; give {} to skip it, or {}",
                setting{"columns", "source,target"}, setting{"columns", "source,target,weight"}));
    }
}

}  // namespace circlet::detail
