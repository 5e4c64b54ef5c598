#pragma once

#include <optional>

#include "io/read/shape/column_choice.hpp"
#include "io/read/shape/table_top.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet::detail {

struct found_header {
    header_row row;
    column_positions columns;
};

/// The first row near the top of `text` that has the chosen headings, under any separator.
[[nodiscard]] std::optional<found_header> find_header(text_reader& text,
                                                      const column_choice& choice);

/// Whether there is a header for a table of `kind`, however ambiguous.
[[nodiscard]] bool has_header(text_reader& text, const table_kind& kind);

}  // namespace circlet::detail
