#include "io/read/shape/matrix_cells.hpp"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "io/read/limits.hpp"
#include "io/read/refusal.hpp"
#include "io/read/rows/cell_values.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {

double mark_value(std::string_view cell, std::string_view heading, const row_layout& layout) {
    if (cell.empty()) return 0;
    if (!is_digit(cell[0])) {
        if (const std::optional<bool> tick = parse_tick(cell)) return *tick ? 1 : 0;
        if (cell == heading || cell == "T") return 1;
        if (cell == "F") return 0;
    }
    const std::optional<double> number = layout.number(cell);
    if (number) return checked_weight(number, cell);
    if (heading.empty())
        refuse("{} is no number, and no tick such as x, yes or no; mend it", in_quotes(cell));
    refuse(
        "{}, under {}, is no number, and no tick such as x, yes or no; mend it, or leave the "
        "column out with {}",
        in_quotes(cell), in_quotes(heading),
        setting{"columns", with_column(layout.given_columns, "skip", heading)});
}

std::size_t add_entries(row cells, std::span<const std::size_t> columns, const row_layout& layout,
                        buffer<matrix_entry>& entries) {
    std::size_t missing = 0;
    for (index_type at = 0; at < columns.size() && columns[at] < cells.size(); ++at) {
        const std::string_view cell = cells[columns[at]];
        double value = 0;
        if (cell.size() == 1 && is_digit(cell[0])) {
            value = cell[0] - '0';
        } else if (cell.empty()) {
            continue;
        } else if (const std::optional<bool> tick = parse_tick(cell)) {
            value = *tick ? 1 : 0;
        } else if (is_placeholder(cell)) {
            ++missing;
        } else {
            value = mark_value(cell, layout.headings[columns[at]], layout);
        }
        if (value != 0) entries.push_back({at, value});
    }
    return missing;
}

std::optional<table_top> top_of_matrix(input_file& file) {
    std::optional<table_top> top = top_of(file);
    if (!top) return top;
    const std::vector<std::string>& first = top->header.headings;
    if (top->has_index() || is_known_heading(first[0]) ||
        !std::all_of(first.begin() + 1, first.end(), is_mark_like))
        return top;
    // Ids and years may head the columns, but then they differ, and only pandas starts them at 0.
    const bool all_differ = std::unordered_set(first.begin(), first.end()).size() == first.size();
    const bool has_ticks = std::any_of(first.begin() + 1, first.end(), [](const std::string& cell) {
        return cell.empty() || parse_tick(cell) == false;
    });
    if (first.size() > 2 && all_differ &&
        (are_default_headings(first) || (!has_ticks && !is_mark_like(first[0]))))
        return top;

    const std::size_t labels = is_mark_like(first[0]) ? 0 : 1;
    header_row numbered{top->header.separator, std::vector<std::string>(labels), false, 0, 0};
    // Each row may end in a separator.
    const bool trailing = std::ranges::count(first, "") == 1 && first.back().empty() &&
                          top->body.content(first.size() - 1) == column_content::empty;
    while (numbered.headings.size() < first.size() - (trailing ? 1 : 0))
        numbered.headings.push_back(std::to_string(numbered.headings.size() + 1 - labels));
    table_sample body(file.text.peek(max_quoted_row), dialect_under(numbered, file),
                      numbered.headings);
    return table_top{std::move(numbered), std::move(body)};
}

}  // namespace circlet::detail
