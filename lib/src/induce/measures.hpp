#pragma once

// How two members are weighed. Each circle that they share adds a term to a sum s, and a formula
// turns s and the members' own totals a and b into the weight. A member's total is their sum with
// themselves. For strengths x and y, which are 1 by default, the term is min(x, y) or x y; Newman's
// (2001) measure also divides it by the circle's size less one.
//
// To add a measure, add an enumerator to `circle_weight` and a row to `similarity_measures`.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>

#include <circlet/induce_network.hpp>

namespace circlet::detail {

/// Applies `Formula` to a whole row, so that it is inlined and vectorised.
template <double (*Formula)(double, double, double)>
void weigh_sums(std::span<double> sums, double own, const double* others) {
    std::transform(sums.begin(), sums.end(), others, sums.begin(),
                   [own](double sum, double other) { return Formula(sum, own, other); });
}

inline double jaccard_weight(double s, double a, double b) {
    return s / (a + b - s);
}
/// With strengths, rounding could otherwise lift the cosine of parallel members above 1.
inline double cosine_weight(double s, double a, double b) {
    return s / std::max(s, std::sqrt(a * b));
}
inline double overlap_weight(double s, double a, double b) {
    return s / std::min(a, b);
}

struct similarity_measure {
    std::string_view name;
    /// What a pair is weighed by, in words for a report.
    std::string_view meaning;
    /// Turns sums into weights, which must be at most 1, and 1 for twins. Null: the sum is the
    /// weight.
    void (*weigh)(std::span<double> sums, double own, const double* others) = nullptr;
    /// The inverse: the least sum that gives the weight `w`. Joins skip the pairs below it.
    double (*least_sum)(double w, double a, double b) = nullptr;
    /// Whether the term is x y, and not min(x, y).
    bool is_product = false;
    /// Whether tallies and estimates know the formula. If not, every pair is weighed exactly.
    bool has_shortcuts = false;
};

/// In the order of `circle_weight`.
inline constexpr auto similarity_measures = std::to_array<similarity_measure>({
    {.name = "jaccard",
     .meaning = "the share of their circles that they have in common",
     .weigh = weigh_sums<jaccard_weight>,
     .least_sum = [](double w, double a, double b) { return w * (a + b) / (1 + w); },
     .has_shortcuts = true},
    {.name = "cosine",
     .meaning = "the cosine of their two lists of circles",
     .weigh = weigh_sums<cosine_weight>,
     .least_sum = [](double w, double a, double b) { return w * std::sqrt(a * b); },
     .is_product = true,
     .has_shortcuts = true},
    {.name = "overlap",
     .meaning = "the share of the shorter list of circles that is in the longer",
     .weigh = weigh_sums<overlap_weight>,
     .least_sum = [](double w, double a, double b) { return w * std::min(a, b); }},
    {.name = "count",
     .meaning = "the number of circles that they share",
     .is_product = true,
     .has_shortcuts = true},
    {.name = "newman",
     .meaning = "the circles that they share, of which the small ones count for more",
     .is_product = true,
     .has_shortcuts = true},
});

[[nodiscard]] constexpr const similarity_measure& measure_for(circle_weight weight) noexcept {
    return similarity_measures[static_cast<std::size_t>(weight)];
}

}  // namespace circlet::detail
