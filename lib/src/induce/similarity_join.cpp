#include "induce/similarity_join.hpp"

#include <limits>
#include <numeric>
#include <tuple>

#include "support/blocks.hpp"

namespace circlet::detail {
namespace {

float rounded_up(double value) noexcept {
    using limits = std::numeric_limits<float>;
    const double above = value * (1 + 1e-6) + limits::min();
    return above < limits::max() ? static_cast<float>(above) : limits::infinity();
}

}  // namespace

join_index::join_index(const circle_graph& graph, double theta, const workers& pool)
    : graph_(graph),
      multiplies_strengths_(graph.is_product() && graph.index().has_strengths()),
      ignores_totals_(measure_for(graph.measure()).weigh == nullptr),
      ranks_(graph.index().circle_count()),
      signatures_(graph.classes().member_count()) {
    for (const double total : graph.totals()) greatest_total_ = std::max(greatest_total_, total);
    buffer<index_type> circles(ranks_.size());
    std::iota(circles.begin(), circles.end(), 0);
    std::ranges::stable_sort(circles, std::greater(), [&](index_type circle) {
        return graph.index().classes_in(circle).size();
    });
    buffer<double> remainders(graph.classes().count(), 0.0);
    for (index_type rank = 0; rank < circles.size(); ++rank) {
        pool.throw_if_cancelled();
        ranks_[circles[rank]] = rank;
        list_circle(circles[rank], theta, remainders);
        starts_.push_back(static_cast<index_type>(entries_.size()));
    }
    const auto length = [&](index_type rank) { return 8 * list_at(rank).size(); };
    blocks(circles.size(), length)
        .for_each_row(pool, lone_process(), [&](index_type rank, unsigned) {
            std::sort(entries_.begin() + starts_[rank], entries_.begin() + starts_[rank + 1],
                      [](const entry& a, const entry& b) {
                          return std::tie(a.size, a.member) < std::tie(b.size, b.member);
                      });
        });
}

/// Circles are listed from the most popular down, so a class's remainder grows with each.
void join_index::list_circle(index_type circle, double theta, std::span<double> remainders) {
    const std::span<const index_type> classes = graph_.index().classes_in(circle);
    const double* const strengths = graph_.index().strengths_in(circle).data();
    const double factor = graph_.factor_of(circle);
    graph_.with_term([&]<class Term>(Term) {
        for (std::size_t nth = 0; nth < classes.size(); ++nth) {
            const double strength = strength_at<Term>(strengths, nth);
            const double remainder = remainders[classes[nth]] +=
                Term::of(factor, strength, strength);
            const double total = graph_.totals()[classes[nth]];
            const index_type member = graph_.classes().member_of(classes[nth]);
            signatures_[member].set(bit_of(ranks_[circle]));
            const double best = best_size(remainder);
            if (most_shared(remainder, best) < least_shared(theta, total, best)) continue;
            entries_.push_back(
                {ignores_totals_ ? greatest_total_ : total, rounded_up(remainder), member});
        }
    });
}

double join_index::least_shared(double weight, double a, double b) const noexcept {
    const double least = weight * (1 - 1e-9);
    const auto inverse = measure_for(graph_.measure()).least_sum;
    return inverse == nullptr ? least : inverse(least, a, b);
}

}  // namespace circlet::detail
