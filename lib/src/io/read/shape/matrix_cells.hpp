#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "io/read/shape/row_layout.hpp"

namespace circlet::detail {

/// A cell of a matrix that is not 0.
struct matrix_entry {
    /// Among the columns that are read.
    index_type column;
    double value;
};

/// The value of a tick, a number or an empty cell. Throws `input_error`, which says that it stands
/// under `heading`, for anything else.
[[nodiscard]] double mark_value(std::string_view cell, std::string_view heading,
                                const row_layout& layout);

/// Adds the entries that `cells` has in `columns`, and returns how many of them are placeholders
/// such as `N/A`, which count as 0.
std::size_t add_entries(row cells, std::span<const std::size_t> columns, const row_layout& layout,
                        buffer<matrix_entry>& entries);

/// The top of a file that is to be read as a matrix. If its first row is data, the header is
/// instead one of no bytes that numbers the columns from 1. Nothing if there are no rows.
[[nodiscard]] std::optional<table_top> top_of_matrix(input_file& file);

}  // namespace circlet::detail
