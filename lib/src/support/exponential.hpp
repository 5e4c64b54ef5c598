#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace circlet::detail {

/// 2^(-i / 64), from the Taylor series.
inline constexpr std::array<double, 64> fractional_halvings = [] {
    std::array<double, 64> powers{};
    for (std::size_t i = 0; i < powers.size(); ++i) {
        const double x = std::numbers::ln2 * static_cast<double>(i) / 64;
        powers[i] = 1;
        for (int term = 20; term > 0; --term) powers[i] = 1 - powers[i] * x / term;
    }
    return powers;
}();

/// exp(-x) for an `x` of 0 or more, to a few units in the last place. It uses only sums and
/// products, so it has the same bits everywhere, which `std::exp` does not.
[[nodiscard]] inline double exp_of_minus(double x) noexcept {
    if (x > 746) return 0;
    // ln(2) / 64 in two parts. The first has so few bits that its multiples are exact.
    constexpr double step_high = 0x1.62e42fee00000p-7;
    constexpr double step_low = 0x1.a39ef35793c76p-39;
    const auto steps = static_cast<std::uint32_t>(x * (64 / std::numbers::ln2));
    const double r = x - steps * step_high - steps * step_low;
    const double r2 = r * r;
    const double rest =
        r2 * ((1.0 / 2 - r * (1.0 / 6)) + r2 * (1.0 / 24 - r * (1.0 / 120) + r2 * (1.0 / 720))) - r;
    const double power = fractional_halvings[steps % 64];
    // Scaled in two steps, so that a subnormal result is rounded once.
    const auto scale = std::bit_cast<double>(std::uint64_t{1023 + 100 - steps / 64} << 52U);
    return (power + power * rest) * scale * 0x1p-100;
}

}  // namespace circlet::detail
