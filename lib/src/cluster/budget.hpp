#pragma once

#include <algorithm>
#include <cstddef>

#include <circlet/cluster_options.hpp>
#include <circlet/network.hpp>

#include "model/twin_classes.hpp"

namespace circlet::detail {

/// How a run spends its memory. Neither figure changes the result.
struct budget {
    unsigned threads;
    /// What is left for the stored rows of all levels.
    std::size_t row_bytes;
};

/// Sets aside what the search cannot do without, with fewer threads if need be. `held_bytes` are
/// rows that are stored already. Throws `limit_error` if not even one thread fits.
[[nodiscard]] budget plan_memory(const network& graph, const twin_classes& classes,
                                 const cluster_options& options, std::size_t held_bytes);

/// What is left for the levels above the first.
class level_budget {
public:
    /// `plan_memory` has allowed for as many nodes again as the first level has.
    level_budget(std::size_t row_bytes, std::size_t first_node_count, std::size_t max_memory)
        : row_bytes_(row_bytes), planned_nodes_(first_node_count), max_memory_(max_memory) {}

    /// Returns the bytes that the rows of one more level may take. Levels that hardly shrink
    /// can outgrow the plan; throws `limit_error` if the process has no room for that.
    [[nodiscard]] std::size_t admit_level(std::size_t node_count);
    void spend(std::size_t row_bytes) noexcept { row_bytes_ -= std::min(row_bytes_, row_bytes); }

private:
    std::size_t row_bytes_;
    std::size_t planned_nodes_;
    std::size_t max_memory_;
};

}  // namespace circlet::detail
