#pragma once

#include <cstddef>
#include <span>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

#include "support/workers.hpp"

namespace circlet::detail {

/// The inverse of a labelling: for each label, the indices that carry it, in ascending order.
class grouping {
public:
    grouping() = default;
    /// Every label must be below `label_count`.
    grouping(std::span<const index_type> labels, std::size_t label_count,
             const workers& pool = lone_worker());

    [[nodiscard]] std::size_t size() const noexcept { return starts_.size() - 1; }

    [[nodiscard]] std::span<const index_type> operator[](std::size_t label) const noexcept {
        return {indices_.data() + starts_[label], indices_.data() + starts_[label + 1]};
    }

    /// Every group, one after the other.
    [[nodiscard]] std::span<const index_type> indices() const noexcept { return indices_; }

private:
    buffer<index_type> starts_{0};
    buffer<index_type> indices_;
};

/// Numbers any labels from 0, in order of first appearance, and returns how many there are. Each
/// `no_index` gets a number of its own.
std::size_t renumber(std::span<index_type> labels);

/// Splits each group of `labels` by `others`, and renumbers the parts as `renumber` does. Both
/// must be numbered below their size.
std::size_t split_by(std::span<index_type> labels, std::span<const index_type> others);

}  // namespace circlet::detail
