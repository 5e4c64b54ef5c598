#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace circlet::detail {

/// Half the width of a 95% interval, for a normal error of this variance. Empty for none.
[[nodiscard]] inline std::optional<double> margin_of(double variance) noexcept {
    return variance > 0 ? std::optional(1.96 * std::sqrt(variance)) : std::nullopt;
}

/// A sum over edges, of which some are known and the others were sampled.
class estimate {
public:
    void add(double known) noexcept { value_ += known; }

    /// Adds the `sum` of some drawn terms, which each stand for `stands_for`. The variance is that
    /// of drawing each by a coin, which is a little more than that of a sample of fixed size.
    void add_drawn(double sum, double sum_of_squares, double stands_for) noexcept {
        value_ += stands_for * sum;
        variance_ += stands_for * (stands_for - 1) * sum_of_squares;
    }

    /// Notes that a term of about this size might have been drawn, whether or not it was.
    void allow_for(double term, double stands_for) noexcept {
        unseen_variance_ = std::max(unseen_variance_, stands_for * (stands_for - 1) * term * term);
    }

    estimate& operator+=(const estimate& other) noexcept {
        value_ += other.value_;
        variance_ += other.variance_;
        unseen_variance_ = std::max(unseen_variance_, other.unseen_variance_);
        return *this;
    }

    [[nodiscard]] estimate operator*(double factor) const noexcept {
        estimate scaled = *this;
        scaled.value_ *= factor;
        scaled.variance_ *= factor * factor;
        scaled.unseen_variance_ *= factor * factor;
        return scaled;
    }

    [[nodiscard]] double value() const noexcept { return value_; }
    /// Where few terms were drawn their spread says too little. So a margin is never below three
    /// terms: the 95% bound on the mean of a Poisson count that came out as 0.
    [[nodiscard]] double variance() const noexcept { return variance_ + 2.35 * unseen_variance_; }

private:
    double value_ = 0.0;
    double variance_ = 0.0;
    double unseen_variance_ = 0.0;
};

}  // namespace circlet::detail
