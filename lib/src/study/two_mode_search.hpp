#pragma once

#include <circlet/two_mode.hpp>

/// \file
/// The two ends of `two_mode_communities`, for any other search of a `two_mode_graph`.

namespace circlet::detail {

/// `options`, which are by member, for the members and the circles. A circle starts where most of
/// its weight does.
[[nodiscard]] cluster_options for_both_modes(cluster_options options, const circle_set& circles);

/// Turns a result on both modes into one by member. `options` are by member.
void separate_modes(cluster_result& found, const circle_set& circles, const compact_graph& graph,
                    const cluster_options& options);

}  // namespace circlet::detail
