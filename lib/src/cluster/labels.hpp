#pragma once

// Passes over a level's nodes. Each is cheap, but a search makes so many that they would be most
// of its time on many cores if they were serial.

#include <algorithm>
#include <cstddef>
#include <span>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

#include "support/workers.hpp"

namespace circlet::detail {

/// A community, or a group, for each node of a level. Labels are below the number of nodes.
using labels = buffer<index_type>;

[[nodiscard]] labels singletons(std::size_t node_count, const workers& pool);
[[nodiscard]] bool are_singletons(const labels& communities, const workers& pool);
[[nodiscard]] labels copy_of(const labels& groups, const workers& pool);

/// One more than the highest label.
[[nodiscard]] std::size_t label_bound(const labels& groups, const workers& pool);

/// Numbers the labels from 0, in their own order, and returns how many there are.
std::size_t close_gaps(labels& groups, const workers& pool);

/// Gives each node the label that its group has. A group past the end of `of_group` is alone, and
/// its label is its own number.
[[nodiscard]] labels project(const labels& of_group, const labels& groups, const workers& pool);

/// Gives each group the label that its nodes have.
[[nodiscard]] labels lift(const labels& of_node, const labels& groups, std::size_t group_count,
                          const workers& pool);

/// Empty if `values` is empty. The order of a sum does not depend on the threads.
template <class T>
[[nodiscard]] buffer<T> sum_by_group(const buffer<T>& values, const labels& groups,
                                     std::size_t group_count, const workers& pool) {
    if (values.empty()) return {};
    // Each run of nodes has sums of its own, so it must be long enough to pay for them.
    const std::size_t run = std::max(4 * group_count, workers::indices_per_task);
    const std::size_t runs = (values.size() + run - 1) / run;
    buffer<T> sums(runs * group_count);
    pool.for_each_run(values.size(), run, [&](std::size_t begin, std::size_t end) {
        const std::span own(sums.data() + begin / run * group_count, group_count);
        std::ranges::fill(own, T{});
        for (std::size_t node = begin; node < end; ++node) own[groups[node]] += values[node];
    });
    if (runs == 1) return sums;
    return tabulate(group_count, pool, [&](std::size_t group) {
        T sum{};
        for (std::size_t nth = 0; nth < runs; ++nth) sum += sums[nth * group_count + group];
        return sum;
    });
}

}  // namespace circlet::detail
