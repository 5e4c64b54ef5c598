#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace circlet::detail {

/// Which part comes first in a date such as `01/02/03`.
enum date_order : std::size_t { year_first, day_first, month_first };

/// For each `date_order`, the seconds from the start of 1970, if the text is a date in that order.
using date_readings = std::array<std::optional<double>, 3>;

/// Reads a date, and any time of day, which is in UTC unless it has an offset. A date that shows
/// its own order, as in ISO 8601 or with an English month's name, has one value for every order.
[[nodiscard]] date_readings parse_date(std::string_view text);

}  // namespace circlet::detail
