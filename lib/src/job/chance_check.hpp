#pragma once

#include <circlet/chance.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/evidence.hpp>

#include "job/job.hpp"

namespace circlet::detail::jobs {

/// Puts a test against chance in the summary, and tells the user its figures and its verdict.
void describe_chance(job& work, const chance_level& level);

/// Tests the groups against chance, or the ties if there are no groups, and describes the outcome.
chance_level check_chance(job& work, const evidence& given, const cluster_options& options);

}  // namespace circlet::detail::jobs
