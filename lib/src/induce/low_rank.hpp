#pragma once

#include <array>
#include <span>

#include "model/circle_lists.hpp"

namespace circlet::detail {

/// Approximates 1 / (x + y) by `dot(f(x), f(y))`, for x and y above zero.
class reciprocal_kernel {
public:
    /// Fits it to `values`, each of which matters as much as its weight.
    reciprocal_kernel(std::span<const double> values, std::span<const double> weights);

    /// f(x), times `scale`.
    [[nodiscard]] amount factor(double x, double scale) const noexcept;
    /// A value about which the fitted ones lie.
    [[nodiscard]] double typical_value() const noexcept { return poles_[0]; }

private:
    std::array<double, amount::rank> poles_{};
};

}  // namespace circlet::detail
