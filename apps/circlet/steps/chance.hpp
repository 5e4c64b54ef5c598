#pragma once

#include <circlet/cluster_options.hpp>

#include "frame/job.hpp"
#include "steps/evidence.hpp"

namespace circlet::app {

/// Clusters the evidence shuffled. The modularity goes into the summary and is told to the user.
void check_chance(job& work, const evidence& given, const cluster_options& options);

}  // namespace circlet::app
