#pragma once

#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <circlet/detail/wording.hpp>

namespace circlet::detail {

/// What follows a figure: " ± 0.0012" or " ± 52,000" for an estimate, and otherwise nothing.
[[nodiscard]] inline std::string plus_minus(std::optional<double> margin) {
    if (!margin) return {};
    if (*margin < 99 || *margin > 1e15) return fmt::format(" ± {:.2g}", *margin);
    return " ± " + grouped(static_cast<std::uint64_t>(std::ceil(*margin)));
}

/// "1,234 ± 56 edges".
[[nodiscard]] inline std::string counted(std::uint64_t count, std::optional<double> margin,
                                         std::string_view noun) {
    return counted(count, noun).insert(grouped(count).size(), plus_minus(margin));
}

}  // namespace circlet::detail
