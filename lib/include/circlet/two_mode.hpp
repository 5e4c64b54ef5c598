#pragma once

#include <circlet/circle_set.hpp>
#include <circlet/cluster_options.hpp>
#include <circlet/compact_graph.hpp>
#include <circlet/events.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/induce_network.hpp>

/// \file
/// Two-mode modularity (Barber 2007) is directed modularity on the arcs from members to their
/// circles. No pair of members is weighed, so time and memory are linear in the memberships.

namespace circlet {

/// A vertex for each member, then one for each circle, and an arc for each membership, which weighs
/// its strength. A circle above `options.max_circle_size` has no arcs. A theta, a weight or a
/// similarity would have no effect, and is an `option_error`.
[[nodiscard]] compact_graph two_mode_graph(const circle_set& circles,
                                           const induce_options& options = {});

/// Clusters `two_mode_graph(circles, inducing)`, whatever `options.objective` is. The options and
/// the result are by member, and sizes count members; the circles are in `circle_communities`. Each
/// community is connected through its own circles. Events show the vertices of that graph.
[[nodiscard]] cluster_result two_mode_communities(const circle_set& circles,
                                                  const cluster_options& options = {},
                                                  const induce_options& inducing = {},
                                                  const event_handlers& handlers = {});

}  // namespace circlet
