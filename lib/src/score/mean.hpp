#pragma once

#include <optional>

namespace circlet::detail {

/// Empty where there is nothing to divide by.
[[nodiscard]] inline std::optional<double> ratio(double numerator, double denominator) noexcept {
    return denominator > 0 ? std::optional(numerator / denominator) : std::nullopt;
}

class mean {
public:
    void add(double value, double weight = 1.0) noexcept {
        sum_ += value * weight;
        weight_ += weight;
    }

    [[nodiscard]] std::optional<double> value() const noexcept { return ratio(sum_, weight_); }

private:
    double sum_ = 0.0;
    double weight_ = 0.0;
};

}  // namespace circlet::detail
