#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/read/shape/table_top.hpp"

namespace circlet::detail {

/// What the columns of a matrix are for.
struct matrix_columns {
    /// The ids of the rows; `no_column` if they have none.
    std::size_t label = no_column;
    /// The last names, where `label` holds only first names.
    std::size_t family = no_column;
    /// Whether the rows are the circles, and the columns the members.
    bool transposed = false;
    /// Whether the row and the column called `All` are sums.
    bool has_margins = false;
    /// The columns of ticks and counts.
    std::vector<std::size_t> marks{};
    /// Filled columns of anything else, unless the caller said to skip them.
    std::vector<std::size_t> unread{};
};

/// By the `columns` option as far as it goes, and otherwise by what the columns hold.
[[nodiscard]] matrix_columns choose_matrix_columns(const table_top& top, std::string_view columns);

/// Whether the table has members down and circles across.
[[nodiscard]] bool is_incidence_matrix(const table_top& top, std::string_view columns);

/// The same where circles are wanted, and the table may have a column of circles too. Throws
/// `input_error` if it can be read either way.
[[nodiscard]] bool settle_incidence_matrix(const table_top& top, std::string_view columns);

/// Whether the table has the same ids down and across, and ticks or numbers between.
[[nodiscard]] bool is_adjacency_matrix(const table_top& top);

/// Whether a file's first rows are those of a symmetric matrix of numbers, under any headings.
[[nodiscard]] bool is_unlabelled_adjacency_matrix(std::span<const sampled_row> rows);

}  // namespace circlet::detail
