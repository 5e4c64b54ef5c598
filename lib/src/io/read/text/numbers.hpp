#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace circlet::detail {

/// A decimal or hexadecimal floating-point number that is the whole of `text`.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The same, as Python's `repr` may wrap it: `np.float64(1.5)` or `Decimal('1.5')`.
[[nodiscard]] std::optional<double> parse_python_number(std::string_view text);

/// Throws `input_error`, which calls it `what`, unless `text` is a whole number.
[[nodiscard]] std::uint64_t parse_count(std::string_view text, std::string_view what);

/// The `number` that `text` stands for. Throws `input_error` unless it can be a weight.
[[nodiscard]] double checked_weight(std::optional<double> number, std::string_view text);

[[nodiscard]] inline double parse_weight(std::string_view text) {
    return checked_weight(parse_number(text), text);
}

}  // namespace circlet::detail
