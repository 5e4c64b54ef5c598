#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

#include "model/row_source.hpp"
#include "model/twin_classes.hpp"
#include "support/accumulator.hpp"

namespace circlet::detail {

/// The members of one class that are in one community.
struct share {
    index_type community;
    index_type count;
};

/// A partition of the members, listed by twin class: a class has a `share` for each community
/// that holds some of its members.
class class_shares {
public:
    /// Labels may be any numbers; a member at `no_index`, or past the end of them, is alone.
    class_shares(const twin_classes& classes, std::span<const index_type> labels);

    /// The labels by member, numbered from 0 in order of first appearance, as shares have them.
    [[nodiscard]] std::span<const index_type> communities() const noexcept { return communities_; }
    [[nodiscard]] std::size_t community_count() const noexcept { return community_count_; }

    /// The label that each community has in `labels`, which made these shares; `no_index` for a
    /// member who was left alone.
    [[nodiscard]] partition given_labels(std::span<const index_type> labels) const;

    /// Whether each class is in one community, so that `all()[c]` is the one share of class `c`.
    [[nodiscard]] bool whole() const noexcept { return starts_.empty(); }
    [[nodiscard]] std::span<const share> all() const noexcept { return shares_; }

    [[nodiscard]] std::span<const share> operator[](index_type twin_class) const noexcept {
        if (whole()) return {shares_.data() + twin_class, 1};
        return {shares_.data() + starts_[twin_class], shares_.data() + starts_[twin_class + 1]};
    }

    /// Adds, by community, the weight from one member of a class to the members of `row`.
    void add_links(const class_row& row, accumulator<double>& links) const noexcept;

private:
    buffer<index_type> communities_;
    std::size_t community_count_ = 0;
    buffer<index_type> starts_;
    buffer<share> shares_;
};

/// The work of reading every row and following each arc to every share of its target.
[[nodiscard]] std::uint64_t row_work(const row_source& rows, const class_shares& shares,
                                     const workers& pool = lone_worker());

}  // namespace circlet::detail
