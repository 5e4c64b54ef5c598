#pragma once

#include <circlet/cluster_options.hpp>
#include <circlet/name_table.hpp>

#include "job/job.hpp"
#include "job/sources.hpp"

namespace circlet::detail::jobs {

/// Reads a partition of some of `members`, and tells how many it places. Empty if it was not given.
[[nodiscard]] named_partition load_placement(job& work, const source& input,
                                             const name_table& members);

/// Sets `options.initial` and `options.fixed` from two partitions, either of which may be left
/// out. A label means the same community in both, and `fixed` has the last word on a member.
void load_start(job& work, const source& initial, const source& fixed, const name_table& members,
                cluster_options& options);

}  // namespace circlet::detail::jobs
