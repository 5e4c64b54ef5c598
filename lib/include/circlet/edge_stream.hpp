#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <circlet/detail/function_ref.hpp>
#include <circlet/network.hpp>
#include <circlet/weighted_edge.hpp>

namespace circlet {

/// The ends of edges that each member has, two for a loop. It costs one pass over the classes of
/// twins, and lists no edge.
[[nodiscard]] std::vector<std::uint32_t> count_degrees(const network& graph, unsigned threads = 0);

/// The number of edges between members, loops included, at the same cost.
[[nodiscard]] std::uint64_t count_edges(const network& graph, unsigned threads = 0);

/// Hands every edge to `receive` once, in order of source and then target, a batch at a time and
/// on the calling thread. A batch lasts until `receive` returns. Memory is linear in the members,
/// however many edges there are.
void stream_edges(const network& graph,
                  detail::function_ref<void(std::span<const weighted_edge>)> receive,
                  unsigned threads = 0);

}  // namespace circlet
