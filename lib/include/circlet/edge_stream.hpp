#pragma once

#include <cstdint>
#include <span>

#include <circlet/detail/function_ref.hpp>
#include <circlet/network.hpp>
#include <circlet/weighted_edge.hpp>

namespace circlet {

/// The number of edges between members, loops included. It costs one pass over the classes of
/// twins, and lists no edge.
[[nodiscard]] std::uint64_t count_edges(const network& graph, unsigned threads = 0);

/// Hands every edge to `receive` once, in order of source and then target, a batch at a time and
/// on the calling thread. A batch lasts until `receive` returns. Memory is linear in the members,
/// however many edges there are.
void stream_edges(const network& graph,
                  detail::function_ref<void(std::span<const weighted_edge>)> receive,
                  unsigned threads = 0);

}  // namespace circlet
