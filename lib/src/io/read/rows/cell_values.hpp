#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

// What people write in a cell that is neither an id nor a number.

namespace circlet::detail {

/// What people, spreadsheets, R and pandas write for a missing value.
inline constexpr auto placeholders = std::to_array<std::string_view>(
    {"N/A",  "n/a",     "NA",     "None", "none", "NONE", "NULL",  "null",   "NaN",     "nan",
     "<NA>", "(blank)", "(none)", "-",    "?",    "#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!"});

[[nodiscard]] bool is_placeholder(std::string_view cell);

/// True for a tick such as `1`, `x`, `yes` or `TRUE`, false for `0`, `no` or `FALSE`, and nothing
/// for any other text.
[[nodiscard]] std::optional<bool> parse_tick(std::string_view cell);

/// Whether the text heads a spreadsheet's row or column of sums.
[[nodiscard]] bool is_total(std::string_view cell);

/// Whether the cell is a number, with a decimal point or a decimal comma.
[[nodiscard]] bool is_number_like(std::string_view cell);

/// Whether the cell could be one of a matrix: empty, a tick or a number.
[[nodiscard]] bool is_mark_like(std::string_view cell);

/// A number as a person would type it: `7` for `7.0`. Any other text stays as it is.
[[nodiscard]] std::string plain_number(std::string_view text);

[[nodiscard]] bool is_all_digits(std::string_view text);

}  // namespace circlet::detail
