#pragma once

#include <span>
#include <string>

#include "io/read/input_files.hpp"
#include "io/read/shape/row_layout.hpp"
#include "io/read/shape/table_top.hpp"

// Every column of a table is used or accounted for. These are the notes and refusals that do the
// accounting.

namespace circlet::detail {

/// As in `"Name", "Choir" and "Go"`; the end of a long list is counted.
[[nodiscard]] std::string quoted_list(std::span<const std::string> texts);

/// As in `"Age" and number 5 are not read`, where the fifth column has no heading.
[[nodiscard]] std::string not_read(std::span<const std::string> headings,
                                   std::span<const std::size_t> columns);

/// Notes the filled columns that `layout` leaves out, and how to use those that could be.
void mention_unread_columns(input_file& file, const row_layout& layout);

/// Throws the error for headings that the `columns` option names, and that make no header.
[[noreturn]] void refuse_named_columns(input_file& file, const table_kind& kind);

/// Throws the error for a table whose headings do not say which column is which.
[[noreturn]] void refuse_unknown_headings(const input_file& file, const table_top& top,
                                          const table_kind& kind);

/// Throws the error for a file of circles that has no header.
[[noreturn]] void refuse_unheaded_circles(input_file& file, std::size_t width);

}  // namespace circlet::detail
