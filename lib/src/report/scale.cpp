#include "report/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace circlet::detail {
namespace {

constexpr double most_steps = 6;
/// Keeps a bound such as 0.30000000000000004 from adding a step.
constexpr double slack = 1e-9;

std::string short_number(double value) {
    if (value < 0) return "\u2212" + short_number(-value);
    if (value >= 1e9) return fmt::format("{:.4g}G", value / 1e9);
    if (value >= 1e6) return fmt::format("{:.4g}M", value / 1e6);
    if (value >= 1e3) return fmt::format("{:.4g}k", value / 1e3);
    return fmt::format("{:.6g}", std::abs(value));
}

}  // namespace

double round_step(double step) {
    const double power = std::pow(10.0, std::floor(std::log10(step)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= step * (1 - slack)) return factor * power;
    }
    return 10 * power;
}

scale::scale(double least, double most, bool logarithmic, bool whole_numbers)
    : logarithmic_(logarithmic) {
    if (logarithmic) {
        place_powers_of_ten(least, most);
    } else {
        place_even_steps(least, most > least ? most : least + 1, whole_numbers);
    }
}

scale::scale(const std::vector<std::string>& names)
    : logarithmic_(false), low_(-0.5), high_(static_cast<double>(names.size()) - 0.5) {
    constexpr std::size_t characters_across = 36;
    const std::size_t longest = std::ranges::max(names, {}, &std::string::size).size();
    const std::size_t stride = 1 + (names.size() * (longest + 1) - 1) / characters_across;
    for (std::size_t place = 0; place < names.size(); place += stride) {
        ticks_.push_back({static_cast<double>(place), names[place]});
    }
}

void scale::place_powers_of_ten(double least, double most) {
    // Ends at 2 or 5 times a power of ten waste less room than whole decades.
    low_ = -std::log10(round_step(1 / least));
    high_ = std::max(std::log10(round_step(most)), low_ + std::log10(2.0));
    const bool narrow = high_ - low_ < 2.1;
    const int stride = static_cast<int>(std::ceil((high_ - low_) / (most_steps + 1)));
    for (auto power = static_cast<int>(std::floor(low_)); power <= high_ + slack; ++power) {
        for (const double factor : {1.0, 2.0, 5.0}) {
            const double place = power + std::log10(factor);
            const bool in_range = place >= low_ - slack && place <= high_ + slack;
            if (!in_range || (!narrow && (factor != 1 || power % stride != 0))) continue;
            const double value = factor * std::pow(10.0, power);
            ticks_.push_back({value, short_number(value)});
        }
    }
}

void scale::place_even_steps(double least, double most, bool whole_numbers) {
    const double step = std::max(round_step((most - least) / most_steps), whole_numbers ? 1. : 0.);
    const auto first = static_cast<long long>(std::floor(least / step + slack));
    const auto last = static_cast<long long>(std::ceil(most / step - slack));
    for (long long index = first; index <= last; ++index) {
        const double value = static_cast<double>(index) * step;
        ticks_.push_back({value, short_number(value)});
    }
    low_ = ticks_.front().value;
    high_ = ticks_.back().value;
}

double scale::fraction(double value) const {
    if (logarithmic_) value = value > 0 ? std::log10(value) : low_;
    return std::clamp((value - low_) / (high_ - low_), 0.0, 1.0);
}

}  // namespace circlet::detail
