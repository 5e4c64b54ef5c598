#pragma once

// Most arcs soon stay inside a community. Moving and aggregating both set those aside first, which
// keeps them out of the slower loops that add up by community.

#include <cstddef>
#include <cstdint>
#include <span>

#include <circlet/detail/buffer.hpp>

#include "cluster/arcs.hpp"
#include "support/prefetch.hpp"
#include "support/wide_vectors.hpp"

namespace circlet::detail {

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
                                                         index_type* listed_labels,
                                                         row_weight* listed_weights) noexcept;
#endif

/// The label and the weight of each arc, of one or more rows, whose target's label is not the
/// row's.
class outer_arc_list {
public:
    static constexpr std::size_t lanes = 8;

    /// For rows with this `mean_length`, whose targets are among so many nodes.
    outer_arc_list(std::size_t mean_length, std::size_t node_count,
                   bool wide = has_wide_vectors()) noexcept;

    [[nodiscard]] bool has_room(std::size_t arcs) const noexcept {
        return size_ + arcs + lanes <= labels_.size();
    }

    /// Leaves room for so many `arcs`.
    void clear(std::size_t arcs) {
        size_ = 0;
        if (!has_room(arcs)) [[unlikely]]
            grow(arcs);
    }

    /// There must be room for the whole row. `expect(label)` may prefetch what the caller will need
    /// for a label.
    template <class Weights, class Expect>
    outer_arcs add(const arcs& row, const index_type* label_of, index_type own,
                   const Expect& expect) noexcept {
        index_type* const labels = labels_.data() + size_;
        row_weight* const listed_weights = weights_.data() + size_;
#ifdef CIRCLET_WIDE_VECTORS
        if (row.targets.size() >= shortest_wide_row_) {
            const outer_arcs outer = list_outer_arcs_wide(row.targets, row.weights, label_of, own,
                                                          labels, listed_weights);
            size_ += outer.count;
            return outer;
        }
#endif
        const auto weights = row.weights_as<Weights>();
        std::size_t count = 0;
        row_weight total = 0;
        row_weight inner = 0;
        for (std::size_t arc = 0; arc < row.targets.size(); ++arc) {
            prefetch(label_of + row.upcoming[arc]);
            const index_type label = label_of[row.targets[arc]];
            expect(label);
            const row_weight weight = weights[arc];
            labels[count] = label;
            if constexpr (!is_plain<Weights>) listed_weights[count] = weight;
            total += weight;
            inner += weight & -static_cast<row_weight>(label == own);
            count += label != own ? 1 : 0;
        }
        size_ += count;
        return {count, is_plain<Weights> ? static_cast<row_weight>(count) : total - inner, total};
    }

    [[nodiscard]] std::span<const index_type> labels() const noexcept {
        return {labels_.data(), size_};
    }
    template <class Weights>
    [[nodiscard]] Weights weights() const noexcept {
        return arcs{.weights = weights_.data()}.weights_as<Weights>();
    }

private:
    void grow(std::size_t arcs);

    buffer<index_type> labels_;
    buffer<row_weight> weights_;
    std::size_t size_ = 0;
    std::size_t shortest_wide_row_ = SIZE_MAX;
};

}  // namespace circlet::detail
