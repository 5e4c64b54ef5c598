#include "support/checks.hpp"

#include <fmt/core.h>

#include <cmath>

#include <circlet/error.hpp>

namespace circlet::detail {

void require_non_negative(std::string_view name, double value) {
    if (std::isfinite(value) && value >= 0) return;
    throw option_error(fmt::format("{} is {}; it must be finite and zero or more", name, value));
}

void require_finite_total(double total) {
    if (std::isfinite(total)) return;
    throw input_error("the weights add up to more than a double holds; divide them by a constant");
}

void require_flag_for_each(std::size_t flags, std::size_t count, std::string_view things) {
    if (flags >= count) return;
    throw option_error(
        fmt::format("there are {} flags for {} {}; give one for each", flags, count, things));
}

}  // namespace circlet::detail
