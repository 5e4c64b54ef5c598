#pragma once

// Work that grows faster than the input is foretold before it begins. The times are fixed rates for
// two cores, so that what a job says does not depend on the machine.

#include <span>
#include <string>
#include <string_view>

#include <circlet/network.hpp>

#include "job/job.hpp"

namespace circlet::detail::jobs {

/// "about 40 seconds", "about 3 hours".
[[nodiscard]] std::string rough_time(double seconds);

/// "; the largest circles: ...; leave them out with ...". Empty if `graph` is not made of circles.
[[nodiscard]] message blame_circles(const network& graph);

/// Announces a `step` of the job that weighs this many pairs of `graph`, if that takes long.
void announce_pairs(job& work, const network& graph, std::string_view step, double pairs);

/// The same for each pass over the rows of `graph`, unless tallies and samples will stand in for
/// them. Returns the same graph, whose rows then show how much of each pass is done.
[[nodiscard]] network announce_passes(job& work, const network& graph);

/// The same for the slowest of `thetas`, where `graph` itself is quick only because its theta is 0.
void announce_thetas(job& work, const network& graph, std::span<const double> thetas);

}  // namespace circlet::detail::jobs
