// 1 / (x + y) is a Cauchy kernel, whose Cholesky factors have a closed form. For poles p_r, let
// Z_r(x) be the product of (x - p_j) / (x + p_j) over j < r, and f_r(x) = Z_r(x) sqrt(2 p_r) / (x +
// p_r). The sum of f_r(x) f_r(y) is then 1 / (x + y) with a relative error of Z(x) Z(y), for Z over
// all the poles. So it is always positive, and exact where either value is a pole.

#include "induce/low_rank.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace circlet::detail {
namespace {

struct value_bin {
    double value = 0.0;
    double weight = 0.0;
};

/// Four bins for each power of two, each at the mean of its values.
std::vector<value_bin> bins_of(std::span<const double> values, std::span<const double> weights) {
    std::vector<value_bin> bins(1U << 13U);
    for (std::size_t nth = 0; nth < values.size(); ++nth) {
        value_bin& bin = bins[std::bit_cast<std::uint64_t>(values[nth]) >> 50U];
        bin.value += weights[nth] * values[nth];
        bin.weight += weights[nth];
    }
    std::erase_if(bins, [](const value_bin& bin) { return bin.weight == 0; });
    for (value_bin& bin : bins) bin.value /= bin.weight;
    return bins;
}

double error_left(double x, double pole) {
    const double ratio = (x - pole) / (x + pole);
    return ratio * ratio;
}

}  // namespace

/// Each pole in turn is the value that leaves the least weighted error.
reciprocal_kernel::reciprocal_kernel(std::span<const double> values,
                                     std::span<const double> weights) {
    std::vector<value_bin> bins = bins_of(values, weights);
    const auto error_with = [&](const value_bin& pole) {
        double sum = 0.0;
        for (const value_bin& bin : bins) sum += bin.weight * error_left(bin.value, pole.value);
        return sum;
    };
    for (double& pole : poles_) {
        pole = bins.empty() ? 1.0 : std::ranges::min(bins, {}, error_with).value;
        for (value_bin& bin : bins) bin.weight *= error_left(bin.value, pole);
    }
}

amount reciprocal_kernel::factor(double x, double scale) const noexcept {
    amount result{};
    for (std::size_t term = 0; term < amount::rank; ++term) {
        const double pole = poles_[term];
        const double reciprocal = 1 / (x + pole);
        result.terms[term] = static_cast<float>(scale * std::sqrt(2 * pole) * reciprocal);
        scale *= (x - pole) * reciprocal;
    }
    return result;
}

}  // namespace circlet::detail
