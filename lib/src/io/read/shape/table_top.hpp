#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/read/input_files.hpp"
#include "io/read/shape/column_choice.hpp"
#include "io/read/shape/table_sample.hpp"

namespace circlet::detail {

struct header_row {
    char separator;
    /// With an empty one put first, if the header was one cell short of rows that have row names.
    std::vector<std::string> headings;
    /// Whether it starts with a quote.
    bool quoted;
    /// Up to the end of the header.
    std::size_t bytes;
    std::size_t lines;
    /// Rows above it that have as many cells, and so could be data.
    std::size_t rows_above = 0;
};

/// The dialect of the rows under `header`.
[[nodiscard]] dialect dialect_under(const header_row& header, const input_file& file);

/// Whether `rows` start with row names for which `header` has no heading, as R writes them.
[[nodiscard]] bool lacks_index_heading(const sampled_row& header,
                                       std::span<const sampled_row> rows);

/// The row that would be a table's header whatever its words, and the first rows under it.
struct table_top {
    header_row header;
    table_sample body;

    /// Whether the first column is headed as row names are.
    [[nodiscard]] bool has_index() const;
    /// The headings after any such column, without empty ones at the end.
    [[nodiscard]] std::span<const std::string> named_headings() const;
    /// Whether `header` could be one: its words differ, are no numbers, and do not recur below.
    [[nodiscard]] bool may_be_header() const;
    /// Whether it also has a usual heading, or stands above numbers.
    [[nodiscard]] bool is_evident_header() const;
    /// The roles of `kind` in order, under headings that were made up by R or pandas, or that
    /// follow row names.
    [[nodiscard]] std::optional<column_positions> columns_in_order(const table_kind& kind) const;
};

/// Nothing for a file with no rows. Moves past no text.
[[nodiscard]] std::optional<table_top> top_of(input_file& file);

/// The same, but nothing for rows of bare numbers either, which are spared the search.
[[nodiscard]] std::optional<table_top> top_unless_numbers(input_file& file);

}  // namespace circlet::detail
