// Puts a measure into the form of circle_lists.hpp. For a member with total a and strength x:
//
//     count, newman   the amount is x, and newman's factor is the circle's
//     cosine          the amount is x / sqrt(a)
//     jaccard         s / (a + b - s) is taken to first order, as s / (a + b - 1), which is exact
//     for
//                     one shared circle; the amount is the low-rank factor of that denominator
//
// With strengths, Jaccard's s is a sum of minima. A circle then becomes a few nested ones, one for
// each step in strength and with that step as its factor: the steps that two members share add up
// to the lesser of their strengths.

#include "induce/large_circles.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "induce/low_rank.hpp"

namespace circlet::detail {
namespace {

constexpr std::size_t nodes_per_task = 1U << 12U;

/// Ascending strengths that stand for all of a circle's: these themselves if they are few, as
/// ratings are. Otherwise they are evenly spaced in a blend of rank and share of the total, since a
/// few great strengths may hold most of it.
std::vector<double> strength_steps(std::span<const double> strengths) {
    constexpr std::size_t most_steps = 10;
    std::vector<double> sorted(strengths.begin(), strengths.end());
    std::ranges::sort(sorted);
    std::vector<double> steps;
    std::ranges::unique_copy(sorted, std::back_inserter(steps));
    if (steps.size() <= most_steps) return steps;
    steps.clear();
    const double total = std::accumulate(sorted.begin(), sorted.end(), 0.0);
    double passed = 0.5;
    for (const double strength : sorted) {
        const double before = passed;
        passed += most_steps * (1.0 / static_cast<double>(sorted.size()) + strength / total) / 2;
        if (std::floor(passed) > std::floor(before) && (steps.empty() || strength > steps.back()))
            steps.push_back(strength);
    }
    return steps;
}

/// The listed circles that stand for each large one.
class nested_circles {
public:
    nested_circles(const circle_graph& graph, std::span<const std::uint8_t> is_large)
        : nested_(graph.index().has_strengths() && !graph.is_product()) {
        for (index_type circle = 0; circle < is_large.size(); ++circle) {
            if (is_large[circle] != 0) add(graph, circle);
            firsts_.push_back(static_cast<index_type>(factors_.size()));
        }
    }

    /// The range of listed circles that a member with this strength is in.
    [[nodiscard]] std::pair<index_type, index_type> of(index_type circle, double strength) const {
        const index_type first = firsts_[circle];
        index_type last = firsts_[circle + 1];
        while (nested_ && last > first + 1 && strength < least_strengths_[last - 1]) --last;
        return {first, last};
    }

    /// Divides the factors by the greatest, so that they fit a float.
    void store_factors(circle_lists& lists) const {
        const double greatest = std::ranges::max(factors_);
        auto factors = std::make_shared<std::vector<float>>();
        for (const double factor : factors_)
            factors->push_back(static_cast<float>(factor / greatest));
        lists.factors = std::move(factors);
        lists.unit *= greatest;
    }

private:
    void add(const circle_graph& graph, index_type circle) {
        if (!nested_) return factors_.push_back(graph.factor_of(circle));
        double below = 0.0;
        for (const double step : strength_steps(graph.index().strengths_in(circle))) {
            factors_.push_back(step - below);
            least_strengths_.push_back(std::midpoint(below, step));
            below = step;
        }
    }

    bool nested_;
    std::vector<index_type> firsts_{0};
    std::vector<double> factors_;
    std::vector<double> least_strengths_;
};

/// A node's amount for a strength of 1, over a common `scale` that keeps it within a float.
class node_amounts {
public:
    explicit node_amounts(const circle_nodes& nodes) : nodes_(nodes) {
        const circle_graph& graph = nodes.graph();
        if (graph.measure() == circle_weight::jaccard) {
            fit_kernel();
        } else if (graph.measure() != circle_weight::cosine) {
            scale_ = std::sqrt(std::ranges::max(graph.totals()));
        }
    }

    [[nodiscard]] double scale() const noexcept { return scale_; }

    [[nodiscard]] amount of(index_type node, double strength) const {
        const double twins = nodes_.nodes().size_of(node) / scale_;
        if (kernel_) return kernel_->factor(half_denominator(node), twins);
        const bool cosine = nodes_.graph().measure() == circle_weight::cosine;
        return {amount::lanes{
            static_cast<float>(twins * strength / (cosine ? std::sqrt(nodes_.total(node)) : 1))}};
    }

private:
    /// The node's part of a + b - s, where s is one typical membership.
    [[nodiscard]] double half_denominator(index_type node) const {
        const auto count = static_cast<double>(nodes_.circles_of(node).size());
        return count == 0 ? 1.0 : nodes_.total(node) * (1 - 0.5 / count);
    }

    void fit_kernel() {
        buffer<double> values(nodes_.count());
        buffer<double> weights(nodes_.count());
        for (index_type node = 0; node < values.size(); ++node) {
            values[node] = half_denominator(node);
            weights[node] = nodes_.circles_of(node).empty() ? 0 : nodes_.nodes().size_of(node);
        }
        scale_ = 1 / std::sqrt(kernel_.emplace(values, weights).typical_value());
    }

    const circle_nodes& nodes_;
    std::optional<reciprocal_kernel> kernel_;
    double scale_ = 1.0;
};

}  // namespace

circle_lists list_large_circles(const circle_nodes& nodes, std::span<const std::uint8_t> is_large,
                                const workers& pool) {
    const circle_graph& graph = nodes.graph();
    const nested_circles nested(graph, is_large);
    const node_amounts amounts(nodes);
    circle_lists lists{.unit = amounts.scale() * amounts.scale(),
                       .one_amount_each = !graph.index().has_strengths() || !graph.is_product()};
    nested.store_factors(lists);

    // Calls `visit(listed circle, strength)` for each entry of a node's list.
    const auto for_each_entry = [&](index_type node, const auto& visit) {
        const std::span<const index_type> circles = nodes.circles_of(node);
        for (std::size_t nth = 0; nth < circles.size(); ++nth) {
            const double strength = nodes.strength(node, nth);
            const auto [first, last] = nested.of(circles[nth], strength);
            for (index_type listed = first; listed < last; ++listed) visit(listed, strength);
        }
    };
    const auto for_each_node = [&](const auto& body) {
        pool.for_each_range(nodes.count(), nodes_per_task,
                            [&](std::size_t begin, std::size_t end, unsigned) {
                                for (auto node = static_cast<index_type>(begin); node < end; ++node)
                                    body(node);
                            });
    };

    lists.starts.resize(nodes.count() + 1);
    for_each_node([&](index_type node) {
        std::uint64_t length = 0;
        for_each_entry(node, [&](index_type, double) { ++length; });
        lists.starts[node + 1] = length;
    });
    std::partial_sum(lists.starts.begin(), lists.starts.end(), lists.starts.begin());
    lists.circles.resize(lists.starts.back());
    lists.amounts.resize(lists.one_amount_each ? nodes.count() : lists.circles.size());
    for_each_node([&](index_type node) {
        std::uint64_t next = lists.starts[node];
        if (lists.one_amount_each) lists.amounts[node] = amounts.of(node, 1.0);
        for_each_entry(node, [&](index_type listed, double strength) {
            if (!lists.one_amount_each) lists.amounts[next] = amounts.of(node, strength);
            lists.circles[next++] = listed;
        });
    });
    return lists;
}

}  // namespace circlet::detail
