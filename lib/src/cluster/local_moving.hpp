#pragma once

#include <span>

#include "cluster/event_dispatch.hpp"
#include "cluster/level_graph.hpp"
#include "cluster/sweeper.hpp"

namespace circlet::detail {

struct moving_options {
    /// The level ends with the first sweep that raises the quality by no more than this.
    double tolerance;
    /// Without weights, a hub has nothing to choose by among singletons, so it may sit out the
    /// sweep that starts from them. That is slower, and gives better communities.
    bool hubs_wait = false;
    /// From aggregating groups that lie within the communities, if that has been done.
    std::span<const margin> margins{};
};

/// Moves nodes to their best neighbouring community, sweep after sweep, until little is gained.
[[nodiscard]] labels move_nodes(const level_graph& graph, const objective_function& objective,
                                labels communities, const moving_options& options, sweeper& sweeps,
                                event_dispatch& events);

}  // namespace circlet::detail
