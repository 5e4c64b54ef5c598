#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "io/read/column_choice.hpp"
#include "io/read/text_reader.hpp"

namespace circlet::detail {

struct header_row {
    char separator;
    column_positions columns;
    std::vector<std::string> headings;
    /// Up to the end of the header.
    std::size_t bytes;
    std::size_t lines;
    /// Rows above it that have as many cells, and so could be data.
    std::size_t rows_above;
};

/// The first row near the top of `text` that has the chosen headings, under any separator.
[[nodiscard]] std::optional<header_row> find_header(text_reader& text, const column_choice& choice);

/// Whether there is a header for a table of `kind`, however ambiguous.
[[nodiscard]] bool has_header(text_reader& text, const table_kind& kind);

}  // namespace circlet::detail
