#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>

#include <circlet/cluster_options.hpp>
#include <circlet/compare.hpp>
#include <circlet/error.hpp>
#include <circlet/network.hpp>

#include "study/measure_result.hpp"

/// \file
/// An original graph holds the members of an induced one at the same indices, and others after.

namespace circlet::detail {

inline void check_original(std::size_t induced_members, const network& original) {
    if (original.member_count() >= induced_members) return;
    throw input_error("the original graph has " + std::to_string(original.member_count()) +
                      " vertices, but must start with the " + std::to_string(induced_members) +
                      " members of the induced graph; align() arranges that");
}

/// The figures on either graph of a partition of either, as `cluster_result` defines them.
[[nodiscard]] inline measures measure_on(const network& graph,
                                         std::span<const index_type> communities,
                                         const cluster_options& options) {
    const std::size_t shared = std::min(communities.size(), graph.member_count());
    return measure_result(graph, communities.first(shared), options);
}

[[nodiscard]] inline double modularity_on(const network& graph,
                                          std::span<const index_type> communities,
                                          const cluster_options& options) {
    return measure_on(graph, communities, options).modularity;
}

/// Scores any partition as `compare` scores its own two.
[[nodiscard]] compared_partition score_on_both(const network& induced, const network& original,
                                               partition communities,
                                               const cluster_options& options);

}  // namespace circlet::detail
