#pragma once

#include <cstddef>

#include <circlet/cluster_options.hpp>

#include "cluster/level_graph.hpp"
#include "model/row_source.hpp"

namespace circlet::detail {

/// Throws `option_error` for a value out of range, or for options that cannot be combined.
void check_options(const cluster_options& options, std::size_t member_count);

/// Throws `option_error` unless the objective can be posed on these rows.
void check_objective(const cluster_options& options, const row_source& rows);

/// Takes out, to be alone, the nodes that would put their community over the maximum size. Fixed
/// nodes always stay.
void evict_overflow(const problem& base, labels& communities);

}  // namespace circlet::detail
