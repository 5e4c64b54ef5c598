#pragma once

#include <cstddef>

#include <circlet/cluster_options.hpp>
#include <circlet/network.hpp>

#include "core/twin_classes.hpp"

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

}  // namespace circlet::detail
