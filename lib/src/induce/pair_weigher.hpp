#pragma once

#include <cstddef>
#include <span>

#include <circlet/detail/buffer.hpp>

#include "induce/circle_graph.hpp"

namespace circlet::detail {

/// One thread's means of weighing chosen pairs: one class against any others, each at the cost of
/// the other's circles. The weights are those of the rows, to the last bit.
template <class Term>
class pair_weigher {
public:
    explicit pair_weigher(const circle_graph& graph)
        : graph_(graph), strengths_(graph.index().circle_count(), 0) {}

    /// Chooses the class that `weight_to` starts from.
    void start_from(index_type twin_class) noexcept {
        const circle_index& index = graph_.index();
        for (const index_type circle : circles_) strengths_[circle] = 0;
        circles_ = index.circles_of(twin_class);
        const double* const own = index.strengths_of(twin_class).data();
        for (std::size_t nth = 0; nth < circles_.size(); ++nth) {
            strengths_[circles_[nth]] = static_cast<sum_type>(strength_at<Term>(own, nth));
        }
        total_ = graph_.totals()[twin_class];
    }

    /// 0 if the two share no circle.
    [[nodiscard]] double weight_to(index_type other) const {
        const std::span<const index_type> circles = graph_.index().circles_of(other);
        const double* const theirs = graph_.index().strengths_of(other).data();
        sum_type sum = 0;
        for (std::size_t nth = 0; nth < circles.size(); ++nth) {
            const sum_type own = strengths_[circles[nth]];
            if constexpr (Term::reads_strengths) {
                sum += Term::of(graph_.factor_of(circles[nth]), own, theirs[nth]);
            } else {
                sum += own * Term::of(graph_.factor_of(circles[nth]), 1, 1);
            }
        }
        return sum > 0 ? graph_.weigh(sum, total_, graph_.totals()[other]) : 0.0;
    }

private:
    using sum_type = typename Term::sum_type;

    const circle_graph& graph_;
    /// By circle: the chosen class's strength in it, or 0.
    buffer<sum_type> strengths_;
    std::span<const index_type> circles_;
    double total_ = 0.0;
};

}  // namespace circlet::detail
