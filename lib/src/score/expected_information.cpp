// The textbook sum has a term for each pair of communities and each overlap that they could have.
// Here communities of one size are taken together (n members have under sqrt(2n) distinct sizes),
// and only the overlaps near the likeliest are visited.

#include "score/expected_information.hpp"

#include <cmath>
#include <map>
#include <numeric>

namespace circlet::detail {
namespace {

/// Odds against the likeliest overlap below which the rest of a tail cannot show in a double.
constexpr double negligible = 1e-18;

/// The mean of k log(k n / (a b)), where k is the overlap of random sets of `a` and `b` among `n`.
/// Each hypergeometric probability follows from the one before, so that no log-factorials cancel.
double expected_term(double a, double b, double n) {
    const double mean = a * b / n;
    const double neither = n - a - b;
    const double likeliest = std::floor((a + 1) * (b + 1) / (n + 2));
    double total_odds = 0.0;
    double sum = 0.0;
    const auto add = [&](double k, double odds) {
        total_odds += odds;
        if (k > 0) sum += odds * k * std::log(k / mean);
    };

    // The odds fall to exactly 0 past the largest and the smallest overlap that is possible.
    double odds = 1.0;
    double k = likeliest;
    while (odds > negligible) {
        add(k, odds);
        odds *= (a - k) * (b - k) / ((k + 1) * (neither + k + 1));
        k += 1;
    }
    odds = 1.0;
    k = likeliest;
    while ((odds *= k * (neither + k) / ((a - k + 1) * (b - k + 1))) > negligible) {
        k -= 1;
        add(k, odds);
    }
    return sum / total_odds;
}

std::map<std::size_t, double> count_by_size(std::span<const std::size_t> sizes) {
    std::map<std::size_t, double> counts;
    for (const std::size_t size : sizes) counts[size] += 1;
    return counts;
}

}  // namespace

double expected_information(std::span<const std::size_t> first_sizes,
                            std::span<const std::size_t> second_sizes) {
    const auto n = static_cast<double>(std::reduce(first_sizes.begin(), first_sizes.end()));
    const std::map<std::size_t, double> second_counts = count_by_size(second_sizes);
    double sum = 0.0;
    for (const auto& [a, first_count] : count_by_size(first_sizes)) {
        for (const auto& [b, second_count] : second_counts) {
            sum += first_count * second_count *
                   expected_term(static_cast<double>(a), static_cast<double>(b), n);
        }
    }
    return sum / n;
}

}  // namespace circlet::detail
