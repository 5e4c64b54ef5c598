#pragma once

#include <string>
#include <vector>

namespace circlet::detail {

/// The least of 1, 2 or 5 times a power of ten that is at least `step`.
[[nodiscard]] double round_step(double step);

struct tick {
    double value;
    std::string label;
};

/// The range of an axis, widened to round numbers.
class scale {
public:
    /// A logarithmic scale needs `least` above 0.
    scale(double least, double most, bool logarithmic, bool whole_numbers);
    /// For things in a row, at 0, 1, 2 and so on. As many are named as there is room for.
    explicit scale(const std::vector<std::string>& names);

    /// 0 at the low end and 1 at the high end. A value out of range is at the nearer end.
    [[nodiscard]] double fraction(double value) const;
    [[nodiscard]] const std::vector<tick>& ticks() const noexcept { return ticks_; }

private:
    void place_powers_of_ten(double least, double most);
    void place_even_steps(double least, double most, bool whole_numbers);

    bool logarithmic_;
    /// Powers of ten, on a logarithmic scale.
    double low_ = 0.0;
    double high_ = 1.0;
    std::vector<tick> ticks_;
};

}  // namespace circlet::detail
