#pragma once

// Weights that are never listed as arcs. Each node has an amount in each of its circles, and
//
//     weight(u, v) = unit * (sum over shared circles c of factor(c) * dot(amount(u, c), amount(v,
//     c)))
//
// That is linear in each node, so a set of nodes acts as one whose amounts are their sums: a tally.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

namespace circlet::detail {

/// One term for each rank of a low-rank form. Terms are worked on side by side, each in a fixed
/// order, so sums are the same on any processor.
struct amount {
    static constexpr std::size_t rank = 4;
    using lanes [[gnu::vector_size(rank * sizeof(float))]] = float;

    lanes terms;

    [[nodiscard]] double sum() const noexcept {
        return (double{terms[0]} + terms[1]) + (double{terms[2]} + terms[3]);
    }
};

[[nodiscard]] inline double dot(amount left, amount right) noexcept {
    return amount{left.terms * right.terms}.sum();
}

/// The circles of a node or a community, in ascending order, and its amount in each.
struct circle_list {
    std::span<const index_type> circles;
    const amount* amounts = nullptr;
    /// 0 where one amount serves all the circles.
    std::size_t stride = 1;

    [[nodiscard]] std::size_t size() const noexcept { return circles.size(); }
    [[nodiscard]] amount operator[](std::size_t nth) const noexcept {
        return amounts[nth * stride];
    }
};

/// A `circle_list` for each node.
struct circle_lists {
    /// By circle.
    std::shared_ptr<const std::vector<float>> factors{};
    double unit = 1.0;
    buffer<std::uint64_t> starts{0};
    buffer<index_type> circles{};
    /// Parallel to `circles`, or else one for each node.
    buffer<amount> amounts{};
    bool one_amount_each = false;

    [[nodiscard]] std::size_t node_count() const noexcept { return starts.size() - 1; }
    [[nodiscard]] std::size_t circle_count() const noexcept { return factors->size(); }
    [[nodiscard]] std::size_t length(std::size_t node) const noexcept {
        return starts[node + 1] - starts[node];
    }
    [[nodiscard]] circle_list operator[](std::size_t node) const noexcept {
        return {{circles.data() + starts[node], length(node)},
                amounts.data() + (one_amount_each ? node : starts[node]),
                one_amount_each ? 0U : 1U};
    }

    /// What the formula gives between a list and itself, which is no weight of the graph.
    [[nodiscard]] double self_weight(const circle_list& list) const noexcept {
        double sum = 0.0;
        for (std::size_t nth = 0; nth < list.size(); ++nth)
            sum += (*factors)[list.circles[nth]] * dot(list[nth], list[nth]);
        return unit * sum;
    }
};

}  // namespace circlet::detail
