#pragma once

#include <circlet/chance.hpp>
#include <circlet/cluster_options.hpp>

#include "frame/job.hpp"
#include "steps/evidence.hpp"

namespace circlet::app {

/// Puts a test against chance in the summary, and tells the user its figures and its verdict.
void describe_chance(job& work, const chance_level& level);

/// Tests the circles or cascades against chance, and describes the outcome.
chance_level check_chance(job& work, const evidence& given, const cluster_options& options);

}  // namespace circlet::app
