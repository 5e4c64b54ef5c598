#pragma once

#include <cstddef>
#include <string_view>

namespace circlet::detail {

/// Throws `option_error` unless `value` is finite and zero or more.
void require_non_negative(std::string_view name, double value);

/// Throws `input_error` if a sum of weights has overflowed.
void require_finite_total(double total);

/// Throws `option_error` if there are fewer flags than `things`, such as "circles".
void require_flag_for_each(std::size_t flags, std::size_t count, std::string_view things);

}  // namespace circlet::detail
