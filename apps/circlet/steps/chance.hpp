#pragma once

#include <circlet/cluster_options.hpp>

#include "frame/job.hpp"
#include "steps/evidence.hpp"

namespace circlet::app {

/// Clusters the evidence shuffled. The modularity is returned, put in the summary and told.
double check_chance(job& work, const evidence& given, const cluster_options& options);

}  // namespace circlet::app
