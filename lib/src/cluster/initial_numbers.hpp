#pragma once

#include <circlet/cluster_options.hpp>

namespace circlet::detail {

/// Gives each of `communities`, which are numbered by size, the number in `options.initial` that
/// it overlaps most, unless a greater overlap has taken it. The rest follow the old numbers.
void keep_initial_numbers(partition& communities, const cluster_options& options);

}  // namespace circlet::detail
