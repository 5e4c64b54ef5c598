#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/input_files.hpp"
#include "io/read/rows/dialect.hpp"
#include "io/read/rows/row_splitter.hpp"
#include "io/read/shape/column_choice.hpp"
#include "io/read/shape/headings.hpp"
#include "io/read/shape/table_top.hpp"

namespace circlet::detail {

/// How to take the wanted cells from the rows of a table.
struct row_layout {
    const table_kind* kind;
    dialect style;
    column_positions columns;
    /// The most cells that a row may fill; `no_column` for any number.
    std::size_t width;
    /// Empty where the table has no header.
    std::vector<std::string> headings{};
    /// Whether the table writes any number with a decimal comma.
    bool decimal_commas = false;
    /// Whether there are circles across the table, so that a row may leave out its last cells.
    bool is_wide = false;
    /// The `columns` option, for messages that add to it.
    std::string_view given_columns{};

    [[nodiscard]] bool has(std::size_t role) const { return columns[role] != no_column; }

    /// Whether a row is data, rather than the header again. Throws `input_error` if it has too many
    /// cells or too few.
    [[nodiscard]] bool holds_data(row cells) const {
        if (cells.size() != width) check_width(cells);
        return headings.empty() || cells[0] != headings[0] || !is_header(cells);
    }

    /// Empty where the row or the table has no such column.
    [[nodiscard]] std::string_view cell(row cells, std::size_t role) const {
        return columns[role] < cells.size() ? cells[columns[role]] : std::string_view();
    }

    /// Throws `input_error` where the cell is empty.
    [[nodiscard]] std::string_view filled_cell(row cells, std::size_t role) const {
        const std::string_view text = cell(cells, role);
        if (text.empty()) refuse_empty(cells, role);
        return text;
    }

    /// How many cells a row must have to be read as a `number_row`; 0 if none may be.
    [[nodiscard]] std::size_t number_width() const;

    // For such rows, in which a missing column is `no_index`.
    [[nodiscard]] static bool holds_data(number_row /*cells*/) { return true; }
    [[nodiscard]] index_type cell(number_row cells, std::size_t role) const {
        return has(role) ? filled_cell(cells, role) : no_index;
    }
    [[nodiscard]] index_type filled_cell(number_row cells, std::size_t role) const {
        return cells[columns[role]];
    }

    /// The number in a cell, if it is one. Throws `input_error` where it could be read two ways.
    [[nodiscard]] std::optional<double> number(std::string_view text) const;

private:
    void check_width(row cells) const;
    [[nodiscard]] bool is_header(row cells) const;
    [[noreturn]] void refuse_empty(row cells, std::size_t role) const;
};

/// Moves past `header`, and gives the layout of the rows under it.
[[nodiscard]] row_layout layout_under(input_file& file, const table_kind& kind, header_row header,
                                      column_positions columns);

/// The layout that a header or the `columns` option gives, if either does. Moves past the header,
/// and notes the columns that are not read.
[[nodiscard]] std::optional<row_layout> find_layout(input_file& file, const table_kind& kind,
                                                    const std::optional<table_top>& top);

/// The layout of a table with no header, whose columns are the roles of `kind` in their order. Its
/// width is that of its first row, and 0 if it has none.
[[nodiscard]] row_layout default_layout(input_file& file, const table_kind& kind);

/// The dialect of a file with no header; see `dialect_of`.
[[nodiscard]] dialect default_dialect(input_file& file, bool all_rows);

}  // namespace circlet::detail
