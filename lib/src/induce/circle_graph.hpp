#pragma once

// Applies one of the measures of measures.hpp, or the caller's own, whose term is min(x, y). Terms
// are always added in ascending order of circle, so a weight is the same to the last bit from
// either end.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>

#include <circlet/circle_set.hpp>
#include <circlet/detail/buffer.hpp>
#include <circlet/induce_network.hpp>

#include "induce/circle_index.hpp"
#include "induce/measures.hpp"
#include "support/row_accumulator.hpp"

namespace circlet::detail {

/// What a shared circle adds, given its factor and the two strengths. Integers are quicker to sum.
struct unit_term {
    using sum_type = index_type;
    static constexpr bool reads_strengths = false;
    static sum_type of(double /*factor*/, double /*x*/, double /*y*/) noexcept { return 1; }
};
struct factor_term {
    using sum_type = double;
    static constexpr bool reads_strengths = false;
    static sum_type of(double factor, double /*x*/, double /*y*/) noexcept { return factor; }
};
struct minimum_term {
    using sum_type = double;
    static constexpr bool reads_strengths = true;
    static sum_type of(double /*factor*/, double x, double y) noexcept { return std::min(x, y); }
};
struct product_term {
    using sum_type = double;
    static constexpr bool reads_strengths = true;
    static sum_type of(double factor, double x, double y) noexcept { return factor * (x * y); }
};

/// `strengths[nth]`, or 1 for a term that is used where there are none.
template <class Term>
[[nodiscard]] double strength_at(const double* strengths, std::size_t nth) noexcept {
    return Term::reads_strengths ? strengths[nth] : 1.0;
}

/// Circles and a measure: all that defines an induced graph, apart from theta.
class circle_graph {
public:
    circle_graph(const circle_set& circles, const induce_options& options, double exact_work_limit);

    [[nodiscard]] const circle_index& index() const noexcept { return index_; }
    [[nodiscard]] const twin_classes& classes() const noexcept { return index_.classes(); }

    /// Meaningless if `has_own_similarity()`.
    [[nodiscard]] circle_weight measure() const noexcept { return measure_; }
    [[nodiscard]] bool has_own_similarity() const noexcept { return bool{similarity_}; }
    /// Whether the term is a product, so that a weight is f(u) f(v) times a sum over circles.
    [[nodiscard]] bool is_product() const noexcept { return measure_for(measure_).is_product; }
    /// Whether nobody can weigh more to a member than that member's twin does.
    [[nodiscard]] bool twins_are_closest() const noexcept;

    /// A pass of more work than this gives way to an estimate. Infinite if nothing may.
    [[nodiscard]] double exact_work_limit() const noexcept { return exact_work_limit_; }
    /// Whether a search may weigh large circles by tallies, and not by their pairs.
    [[nodiscard]] bool has_tallies(double theta) const noexcept {
        return theta == 0 && std::isfinite(exact_work_limit_);
    }
    /// The most pairs that one pass may list. It may be infinite.
    [[nodiscard]] double pair_limit() const noexcept { return pair_limit_; }

    /// For messages: their names and sizes.
    [[nodiscard]] const std::string& largest_circles() const noexcept { return largest_circles_; }

    [[nodiscard]] double factor_of(index_type circle) const noexcept {
        if (measure_ != circle_weight::newman) return 1.0;
        return 1.0 / std::max<index_type>(index_.size_of(circle) - 1, 1);
    }
    /// By class.
    [[nodiscard]] std::span<const double> totals() const noexcept { return totals_; }

    /// Returns `visit(term)`, for the type of term that the measure and the data call for.
    template <class Visit>
    auto with_term(const Visit& visit) const {
        if (index_.has_strengths()) {
            return is_product() ? visit(product_term()) : visit(minimum_term());
        }
        return measure_ == circle_weight::newman ? visit(factor_term()) : visit(unit_term());
    }

    /// Turns each of `sums`, between a member of total `own` and one of `others`, into a weight.
    void weigh(std::span<double> sums, double own, const double* others) const;
    [[nodiscard]] double weigh(double sum, double own, double other) const {
        weigh({&sum, 1}, own, &other);
        return sum;
    }

    /// The weight between two members of a class.
    [[nodiscard]] double twin_weight(index_type twin_class) const {
        const double total = totals_[twin_class];
        return total > 0 ? weigh(total, total, total) : 0.0;
    }

private:
    circle_index index_;
    circle_weight measure_;
    circle_similarity similarity_;
    double exact_work_limit_;
    double pair_limit_;
    buffer<double> totals_;
    std::string largest_circles_;
};

/// One thread's means of turning sums of terms, by neighbour, into weights.
template <class Term, class Sums = row_accumulator<typename Term::sum_type>>
class pair_sums {
public:
    explicit pair_sums(std::size_t neighbour_count) : sums_(neighbour_count) {}

    /// Adds one circle's term to each of `neighbours`, whose `strengths` in it are parallel.
    void add(std::span<const index_type> neighbours, const double* strengths, double factor,
             double own_strength) {
        sums_.add_each(
            neighbours.size(), [neighbours](std::size_t nth) { return neighbours[nth]; },
            [=](std::size_t nth) {
                return Term::of(factor, own_strength, strength_at<Term>(strengths, nth));
            });
    }

    [[nodiscard]] Sums& sums() noexcept { return sums_; }

    /// The weight to each of `sums().keys()`, whose totals are in `totals`, leaving out the first
    /// `skipped`. Empties the sums. The weights last until the next call.
    std::span<double> weigh(const circle_graph& graph, double own_total, const double* totals,
                            std::size_t skipped = 0) {
        double* const weights = room_for(weights_, sums_.keys().size());
        double* const others = room_for(totals_, sums_.keys().size());
        std::size_t size = 0;
        // Gathered first, so that the compiler can vectorise the divisions.
        sums_.drain([&](index_type neighbour, typename Term::sum_type sum) {
            weights[size] = sum;
            others[size++] = totals[neighbour];
        });
        const std::span<double> row(weights + skipped, size - skipped);
        graph.weigh(row, own_total, others + skipped);
        return row;
    }

private:
    Sums sums_;
    buffer<double> totals_;
    buffer<double> weights_;
};

}  // namespace circlet::detail
