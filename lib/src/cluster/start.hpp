#pragma once

#include <circlet/cluster_options.hpp>

#include "cluster/ground.hpp"

namespace circlet::detail {

/// Throws `option_error` for a value out of range, or for options that cannot be combined.
void check_options(const cluster_options& options, std::size_t member_count);

/// Where the nodes start: alone, or in connected parts of `options.initial` that are within the
/// maximum size.
[[nodiscard]] labels start_partition(const ground& first, const ground::problem& posed,
                                     const cluster_options& options, const workers& pool);

/// Gives each of `communities`, which are numbered by size, the number in `options.initial` that
/// it overlaps most, unless a greater overlap has taken it. The rest follow the old numbers.
void keep_initial_numbers(partition& communities, const cluster_options& options);

}  // namespace circlet::detail
