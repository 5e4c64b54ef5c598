#include <algorithm>
#include <numeric>
#include <vector>

#include "io/read/graphs/graph_formats.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/cell_values.hpp"
#include "io/read/rows/row_batches.hpp"
#include "io/read/shape/matrix_cells.hpp"

namespace circlet::detail {
namespace {

/// The entries of a matrix, row after row.
struct matrix_rows {
    name_table labels;
    buffer<matrix_entry> entries;
    buffer<std::size_t> ends;
    std::size_t missing = 0;

    [[nodiscard]] std::span<const matrix_entry> operator[](std::size_t at) const {
        const std::size_t begin = at == 0 ? 0 : ends[at - 1];
        return std::span(entries).subspan(begin, ends[at] - begin);
    }

    [[nodiscard]] double value(std::size_t at, index_type column) const {
        const std::span<const matrix_entry> in_row = (*this)[at];
        const auto found = std::ranges::lower_bound(in_row, column, {}, &matrix_entry::column);
        return found != in_row.end() && found->column == column ? found->value : 0;
    }

    void append(const matrix_rows& more) {
        for (std::size_t at = 0; at < more.labels.size(); ++at) labels.push_back(more.labels[at]);
        for (const std::size_t end : more.ends) ends.push_back(entries.size() + end);
        entries.insert(entries.end(), more.entries.begin(), more.entries.end());
        missing += more.missing;
    }
};

matrix_rows read_matrix_rows(input_file& file, const row_layout& layout,
                             std::span<const std::size_t> columns, bool labelled) {
    matrix_rows all;
    const auto parse = [&](auto cells, matrix_rows& batch, index_access /*access*/) {
        if constexpr (std::is_same_v<decltype(cells), row>) {
            if (!layout.holds_data(cells) || (labelled && is_total(cells[0]))) return;
            batch.missing += add_entries(cells, columns, layout, batch.entries);
            batch.ends.push_back(batch.entries.size());
            std::string storage;
            if (labelled) batch.labels.push_back(checked_id(cells[0], storage));
        }
    };
    read_batches<matrix_rows>(file, layout.style, 0, parse,
                              [&](matrix_rows& batch) { all.append(std::exchange(batch, {})); });
    return all;
}

/// The column that has each row's vertex. Rows go by their labels where those are the headings, and
/// otherwise by their order, since R alters headings; `ids` then become the labels.
std::vector<index_type> match_rows(const matrix_rows& rows, name_table& ids,
                                   const input_file& file) {
    const auto refuse_matrix = [&](const std::string& cause) {
        throw located_error(file.text.place(0),
                            cause +
                                ", so it is no adjacency matrix; if it has members down and "
                                "circles across, cluster it with circlet detect");
    };
    if (rows.ends.size() != ids.size())
        refuse_matrix(fmt::format("it has {} rows and {} columns", rows.ends.size(), ids.size()));
    std::vector<index_type> columns = find_names(rows.labels, ids);
    std::vector<index_type> in_order(ids.size());
    std::iota(in_order.begin(), in_order.end(), 0);
    if (rows.labels.empty()) return in_order;
    std::vector<index_type> sorted = columns;
    std::ranges::sort(sorted);
    if (sorted == in_order) return columns;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (columns[at] != no_index && columns[at] != at)
            refuse_matrix(
                fmt::format("its rows and its columns have different ids, with {} in both",
                            in_quotes(rows.labels[at])));
    }
    ids = name_index(rows.labels).release();
    return in_order;
}

bool is_symmetric(const matrix_rows& rows, std::span<const index_type> column_of) {
    std::vector<index_type> row_of(column_of.size());
    for (index_type at = 0; at < column_of.size(); ++at) row_of[column_of[at]] = at;
    for (std::size_t at = 0; at < column_of.size(); ++at) {
        for (const matrix_entry& entry : rows[at]) {
            if (rows.value(row_of[entry.column], column_of[at]) != entry.value) return false;
        }
    }
    return true;
}

void mention_adjacency_matrix(const input_file& file, const matrix_rows& rows,
                              bool is_read_as_it_stands, bool weighted) {
    std::string note = "read as an adjacency matrix";
    if (!is_read_as_it_stands)
        note += weighted ? "; it is not symmetric, so the two directions of a pair add up"
                         : "; it is not symmetric, and either direction makes an edge";
    if (rows.missing > 0)
        note += fmt::format("; cells such as N/A, which count as 0: {}", rows.missing);
    file.notify(file.text.place(0), note);
}

}  // namespace

void read_adjacency_matrix(input_file& file, graph_collector& graph) {
    std::optional<table_top> top = top_of_matrix(file);
    if (!top) return;
    const std::string& corner = top->header.headings[0];
    const bool labelled = is_index_heading(corner) ||
                          top->body.content(0) == column_content::text ||
                          (top->header.bytes > 0 && is_known_heading(corner));
    row_layout layout = layout_under(file, edge_table, std::move(top->header), {});
    layout.is_wide = true;
    std::vector<std::size_t> columns;
    name_index headed;
    for (std::size_t column = labelled ? 1 : 0; column < layout.headings.size(); ++column) {
        const std::string& heading = layout.headings[column];
        if (heading.empty() || is_total(heading)) continue;
        if (headed.add(heading) != columns.size())
            refuse("two columns are headed {}; rename one", in_quotes(heading));
        columns.push_back(column);
    }
    const matrix_rows rows = read_matrix_rows(file, layout, columns, labelled);
    name_table ids = std::move(headed).release();
    const std::vector<index_type> column_of = match_rows(rows, ids, file);

    const bool symmetric = is_symmetric(rows, column_of);
    const bool weighted = std::ranges::any_of(
        rows.entries, [](const matrix_entry& entry) { return entry.value != 1; });
    const buffer<index_type> vertices = graph.vertices().add_all(ids);
    for (std::size_t at = 0; at < ids.size(); ++at) {
        for (const matrix_entry& entry : rows[at]) {
            if (symmetric && entry.column < column_of[at]) continue;
            graph.add_edge({vertices[column_of[at]], vertices[entry.column]},
                           weighted ? std::optional(entry.value) : std::nullopt);
        }
    }
    graph.declare(symmetric ? edge_direction::undirected : edge_direction::directed);
    mention_adjacency_matrix(file, rows, symmetric || file.options.directed, weighted);
}

}  // namespace circlet::detail
