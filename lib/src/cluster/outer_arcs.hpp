#pragma once

// Most arcs soon stay inside a community. Moving and aggregating both set those aside first, which
// keeps them out of the slower loops that add up by community.

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>

#include "cluster/arcs.hpp"
#include "support/wide_vectors.hpp"

namespace circlet::detail {

/// Where to list a row's arcs. Weights that are all 1 are not listed.
struct arc_list {
    /// How many more places it must have than the row has arcs.
    static constexpr std::size_t padding = 16;
    index_type* labels;
    row_weight* weights;
};

struct outer_arcs {
    std::size_t count;
    row_weight weight;
    /// Of the inner arcs too.
    row_weight total;
};

#ifdef CIRCLET_WIDE_VECTORS
[[CIRCLET_WIDE_VECTORS]] outer_arcs list_outer_arcs_wide(std::span<const index_type> targets,
                                                         const row_weight* weights,
                                                         const index_type* label_of, index_type own,
                                                         arc_list listed) noexcept;
#endif

/// Lists, in order, the label and the weight of each arc whose target's label is not `own`.
class outer_arc_lister {
public:
    explicit outer_arc_lister(bool wide = has_wide_vectors()) noexcept
        : shortest_wide_row_(wide ? 32 : SIZE_MAX) {}

    /// `expect(label)` may prefetch what the caller will need for a label.
    template <class Weights, class Expect>
    outer_arcs operator()(const arcs& row, Weights weights, const index_type* label_of,
                          index_type own, arc_list listed, const Expect& expect) const noexcept {
#ifdef CIRCLET_WIDE_VECTORS
        if (row.targets.size() >= shortest_wide_row_)
            return list_outer_arcs_wide(row.targets, row.weights, label_of, own, listed);
#endif
        std::size_t count = 0;
        row_weight total = 0;
        for (std::size_t arc = 0; arc < row.targets.size(); ++arc) {
            __builtin_prefetch(label_of + row.upcoming[arc]);
            const index_type label = label_of[row.targets[arc]];
            expect(label);
            const row_weight weight = weights[arc];
            listed.labels[count] = label;
            if constexpr (!is_plain<Weights>) listed.weights[count] = weight;
            total += weight;
            count += label != own ? 1 : 0;
        }
        if constexpr (is_plain<Weights>) return {count, static_cast<row_weight>(count), total};
        return {count, std::reduce(listed.weights, listed.weights + count), total};
    }

private:
    /// A gather takes as long for one lane as for all, so short rows are quicker without.
    [[maybe_unused]] std::size_t shortest_wide_row_;
};

}  // namespace circlet::detail
