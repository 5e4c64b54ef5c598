#pragma once

#include <cstddef>
#include <span>

#include <circlet/circle_set.hpp>
#include <circlet/compact_graph.hpp>

namespace circlet::detail {

/// A set in which each member and circle keeps its number as its index. Its id is that number,
/// padded with zeros. A membership leads from a member to a circle; `strengths` may be empty.
[[nodiscard]] circle_set numbered_circles(std::size_t member_count, std::size_t circle_count,
                                          std::span<const edge_ends> memberships,
                                          std::span<const double> strengths,
                                          const run_limits& limits);

}  // namespace circlet::detail
