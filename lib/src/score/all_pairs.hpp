#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <circlet/network.hpp>

#include "model/class_shares.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// What modularity is made of. Each edge counts at both of its ends.
struct partition_totals {
    /// By community.
    std::vector<double> volumes{};
    double inner_weight = 0.0;
    std::uint64_t end_count = 0;
    std::size_t isolated = 0;
};

/// The work of `sum_all_pairs`, comparable to the `row_work` of reading every row. Empty where it
/// does not apply.
[[nodiscard]] std::optional<std::uint64_t> all_pairs_work(const row_source& rows,
                                                          const class_shares& shares,
                                                          std::uint64_t row_work) noexcept;

/// Exact totals from weighing every pair of shares once, edge or not. Where most pairs share a
/// circle, that is several times quicker than reading rows.
[[nodiscard]] partition_totals sum_all_pairs(const network& graph, const class_shares& shares,
                                             const workers& pool);

}  // namespace circlet::detail
