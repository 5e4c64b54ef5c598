#pragma once

#include <string_view>

namespace circlet::detail {

/// Which lines that start with `#` or `%` are comments. Where ids are words, `#rust` may be one.
enum class comments {
    all,
    spaced,    ///< those where a space, a second mark or nothing follows
    one_cell,  ///< those with no separator
    none,
};

/// How the lines of a file divide into cells.
struct dialect {
    /// A space stands for any run of spaces and tabs.
    char separator = ' ';
    detail::comments comments = comments::all;
    /// Whether an apostrophe keeps a spreadsheet from taking a cell for a formula.
    bool guarded = false;
    /// Whether text stands in quotes, as R writes it, so that a bare `NA` is an empty cell.
    bool quotes_text = false;
};

[[nodiscard]] constexpr bool is_comment_mark(char byte) {
    return byte == '#' || byte == '%';
}

/// Whether the text holds only numbers and what may separate them.
[[nodiscard]] bool is_numeric(std::string_view text);

/// The dialect of a file with no header that starts with these lines. Where rows may have a single
/// cell, the separator is sought in `all_rows`, and otherwise in the first.
[[nodiscard]] dialect dialect_of(std::string_view lines, bool all_rows);

}  // namespace circlet::detail
