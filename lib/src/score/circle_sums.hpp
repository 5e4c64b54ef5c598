#pragma once

// Exact weights to whole communities, with no row. Under count, newman and cosine, two members
// weigh the sum over their shared circles c of g(c) y(u, c) y(v, c), where y is a member's
// strength, scaled for the cosine. With T(c, C) the sum of y over the members of c in community C,
// a member's weight to C is the sum over their circles of g(c) y(u, c) T(c, C), less their own
// term.

#include <cstdint>
#include <memory>
#include <span>

#include <circlet/detail/buffer.hpp>

#include "model/class_shares.hpp"
#include "model/row_source.hpp"
#include "support/accumulator.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// Whether `rows`, which must be worth estimating, have that form.
[[nodiscard]] bool has_circle_sums(const row_source& rows) noexcept;

/// The weight of one member's edges.
struct weight_split {
    double inner;
    double outer;
};

class circle_sums {
public:
    /// Both arguments must outlive this.
    circle_sums(const row_source& rows, const class_shares& shares, const workers& pool);

    /// By member. Linear in the memberships and the ties.
    [[nodiscard]] buffer<weight_split> split_degrees(const workers& pool) const;

    /// The work of calling `add_links` for every member.
    [[nodiscard]] std::uint64_t link_work() const noexcept;
    /// Adds a member's weight to each community, a loop twice. `ties` is from `tie_reader()`.
    void add_links(index_type member, row_reader* ties, accumulator<double>& links) const;
    /// Null if there are no ties.
    [[nodiscard]] std::unique_ptr<row_reader> tie_reader() const;

private:
    void sum_circle(index_type circle, const class_shares& shares, accumulator<double>& sums);
    /// Calls `visit(circle, y, g y)` for each circle of a member.
    template <class Visit>
    void for_each_membership(index_type member, const Visit& visit) const;
    /// Calls `visit(community, weight)` for each tie of a member.
    template <class Visit>
    void for_each_tie(index_type member, row_reader* ties, const Visit& visit) const;

    struct circle_entry {
        /// The circle's place in `sum_communities_` and `sums_`, which are ascending by community.
        index_type begin;
        index_type end;
        double total;
    };

    circle_layers layers_;
    std::span<const index_type> communities_;
    /// By class: what turns its strengths into y.
    buffer<double> scales_;
    buffer<circle_entry> circles_;
    buffer<index_type> sum_communities_;
    buffer<double> sums_;
};

}  // namespace circlet::detail
