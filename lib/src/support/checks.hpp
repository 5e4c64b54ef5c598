#pragma once

#include <string_view>

namespace circlet::detail {

/// Throws `option_error` unless `value` is finite and zero or more.
void require_non_negative(std::string_view name, double value);

/// Throws `input_error` if a sum of weights has overflowed.
void require_finite_total(double total);

}  // namespace circlet::detail
