#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>
#include <circlet/weighted_edge.hpp>

namespace circlet {

/// The ends of edges that each member has, two for a loop. It costs one pass over the classes of
/// twins, and lists no edge.
[[nodiscard]] std::vector<std::uint32_t> count_degrees(const network& graph,
                                                       const run_limits& limits = {});

/// The number of edges between members, loops included, at the same cost.
[[nodiscard]] std::uint64_t count_edges(const network& graph, const run_limits& limits = {});

/// Hands every edge to `receive` once, in order of source and then target, a batch at a time and
/// on the calling thread. A batch lasts until `receive` returns. Memory is linear in the members,
/// however many edges there are. A directed graph gives its arcs.
void stream_edges(const network& graph,
                  const std::function<void(std::span<const weighted_edge>)>& receive,
                  const run_limits& limits = {});

/// Each member's `count` heaviest edges to others, or all that they have: by source, then by
/// falling weight, then by target. It is exact. Where circles are large, most pairs are never
/// weighed.
[[nodiscard]] std::vector<weighted_edge> most_similar(const network& graph, std::size_t count,
                                                      const run_limits& limits = {});

}  // namespace circlet
