#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "induce/row_sample.hpp"
#include "model/class_shares.hpp"
#include "score/estimate.hpp"

namespace circlet::detail {

/// The ends of edges that some members hold, by whether the other end is in their community.
struct edge_ends_estimate {
    estimate inner_weight;
    estimate outer_weight;
    estimate inner_count;
    estimate outer_count;
    std::size_t isolated = 0;

    /// Adds the row of a member of `community`.
    void add(const sampled_row& row, index_type community, std::span<const index_type> communities);
    edge_ends_estimate& operator+=(const edge_ends_estimate& other) noexcept;
};

/// By community, from `sample_rows`.
[[nodiscard]] std::vector<edge_ends_estimate> sample_ends(const row_source& rows,
                                                          const class_shares& shares,
                                                          sample_size size, const workers& pool);

/// By community, from `sample_inner_rows`. Only the inner figures mean anything.
[[nodiscard]] std::vector<edge_ends_estimate> sample_inner_ends(const row_source& rows,
                                                                const class_shares& shares,
                                                                const workers& pool);

}  // namespace circlet::detail
