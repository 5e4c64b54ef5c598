#pragma once

#include <circlet/cluster_options.hpp>
#include <circlet/name_table.hpp>

#include "frame/job.hpp"
#include "steps/sources.hpp"

namespace circlet::app {

/// Sets `options.initial` and `options.fixed` from two partitions, either of which may have no
/// paths. A label means the same community in both, and `fixed` has the last word on a member.
void load_start(job& work, const source& initial, const source& fixed, const name_table& members,
                cluster_options& options);

}  // namespace circlet::app
