#include "induce/circle_graph.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <vector>

#include <circlet/error.hpp>

#include "support/unicode.hpp"

namespace circlet::detail {
namespace {

/// The cosine multiplies four strengths, and no product may overflow or vanish.
constexpr double weakest_strength = 1e-70;
constexpr double strongest_strength = 1e70;

const circle_set& with_checked_strengths(const circle_set& circles) {
    for (std::size_t circle = 0; circles.has_strengths() && circle < circles.circle_count();
         ++circle) {
        const std::span<const double> strengths = circles.strengths_of(circle);
        for (std::size_t nth = 0; nth < strengths.size(); ++nth) {
            if (strengths[nth] >= weakest_strength && strengths[nth] <= strongest_strength)
                continue;
            throw input_error(fmt::format(
                "{} has a membership of strength {}; strengths must be 0, or from {} to {}",
                in_quotes(circles.members()[circles.members_of(circle)[nth]]), strengths[nth],
                weakest_strength, strongest_strength));
        }
    }
    return circles;
}

circle_weight checked_measure(const induce_options& options) {
    if (static_cast<std::size_t>(options.weight) >= similarity_measures.size()) {
        throw option_error("the weight is none of those of circle_weight");
    }
    if (options.similarity && options.weight != circle_weight::jaccard) {
        throw option_error("a similarity of your own replaces the weight; set only one of them");
    }
    return options.weight;
}

std::string describe_circle(const circle_set& circles, index_type circle) {
    const std::span<const index_type> members = circles.members_of(circle);
    const std::string_view name = circles.name_of(circle);
    const std::string_view owner = circles.owner_of(circle);
    return fmt::format("{}{} ({} members)",
                       name.empty()
                           ? "a circle that holds " + in_quotes(circles.members()[members[0]])
                           : in_quotes(name),
                       owner.empty() ? "" : " of " + in_quotes(owner), members.size());
}

std::string describe_largest(const circle_set& circles, const circle_index& index) {
    constexpr std::size_t most_named = 3;
    std::vector<index_type> largest;
    const auto size_of = [&](index_type circle) { return index.size_of(circle); };
    for (index_type circle = 0; circle < index.circle_count(); ++circle) {
        if (largest.size() == most_named && size_of(circle) <= size_of(largest.back())) continue;
        largest.insert(std::ranges::upper_bound(largest, size_of(circle), std::greater(), size_of),
                       circle);
        if (largest.size() > most_named) largest.pop_back();
    }
    std::string names;
    for (const index_type circle : largest) {
        if (size_of(circle) <= size_of(largest.front()) / 100) break;
        names += (names.empty() ? "" : ", ") + describe_circle(circles, circle);
    }
    return names;
}

}  // namespace

void throw_bad_similarity(double weight, double shared, double a, double b) {
    throw option_error(fmt::format(
        "the similarity gave {} for shared = {}, a = {} and b = {}; it must be finite and zero or "
        "more",
        weight, shared, a, b));
}

circle_graph::circle_graph(const circle_set& circles, const induce_options& options,
                           double exact_work_limit)
    : index_(with_checked_strengths(circles), options.max_circle_size, workers(limits_of(options))),
      measure_(checked_measure(options)),
      similarity_(options.similarity),
      exact_work_limit_(options.exact || similarity_ || !measure_for(measure_).has_shortcuts
                            ? std::numeric_limits<double>::infinity()
                            : exact_work_limit),
      pair_limit_(options.max_pair_work == 0 ? std::numeric_limits<double>::infinity()
                                             : options.max_pair_work),
      totals_(classes().count()),
      largest_circles_(describe_largest(circles, index_)) {
    with_term([&]<class Term>(Term) {
        for (index_type twin_class = 0; twin_class < totals_.size(); ++twin_class) {
            const std::span<const index_type> own = index_.circles_of(twin_class);
            const double* const strengths = index_.strengths_of(twin_class).data();
            typename Term::sum_type total = 0;
            for (std::size_t nth = 0; nth < own.size(); ++nth) {
                const double strength = strength_at<Term>(strengths, nth);
                total += Term::of(factor_of(own[nth]), strength, strength);
            }
            totals_[twin_class] = total;
        }
    });
}

bool circle_graph::twins_are_closest() const noexcept {
    const bool unbounded = measure_for(measure_).weigh == nullptr;
    return !has_own_similarity() && !(unbounded && index_.has_strengths());
}

void circle_graph::weigh(std::span<double> sums, double own, const double* others) const {
    if (similarity_) return similarity_.weigh(sums, own, others);
    if (const auto formula = measure_for(measure_).weigh) formula(sums, own, others);
}

}  // namespace circlet::detail
