#pragma once

#include <circlet/choose_weight.hpp>
#include <circlet/jobs.hpp>

#include "job/job.hpp"

/// \file
/// The settings that may be `auto`. What was tried, and why one was chosen, goes into the summary
/// and is told to the user.

namespace circlet::detail::jobs {

/// Sets the resolution of `found`, and its result.
void search_resolutions(job& work, detection& found);

/// Sets the weighing, the graph and the objective of `found`, and with `search.with_resolution` all
/// that `search_resolutions` does.
void search_weights(job& work, const weight_search& search, detection& found);

}  // namespace circlet::detail::jobs
