#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <circlet/compact_graph.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet::detail {

/// The compiled form of `quotient_graph`.
struct quotient {
    std::vector<std::size_t> sizes;
    /// A community's loop is its inner weight.
    compact_graph links;
};

/// The links are arcs if `directed` is set, which needs a directed graph.
[[nodiscard]] quotient quotient_of(const network& graph, std::span<const index_type> communities,
                                   bool directed, const run_limits& limits);

}  // namespace circlet::detail
