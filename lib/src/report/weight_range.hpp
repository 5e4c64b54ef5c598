#pragma once

#include <cstdint>
#include <vector>

#include <circlet/histogram.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet::detail {

/// The weights up to a round number that 99 in 100 edges stay within. A few heavy edges would
/// otherwise squeeze all the rest into one bar.
struct weight_range {
    std::vector<weight_bin> bins{};
    std::uint64_t heavier_edges = 0;
    /// Ten even steps over the range, from 0.
    std::vector<double> thetas{};
};

[[nodiscard]] weight_range find_weight_range(const network& graph, const run_limits& limits);

}  // namespace circlet::detail
