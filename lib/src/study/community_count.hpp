#pragma once

#include <circlet/cluster_options.hpp>
#include <circlet/events.hpp>
#include <circlet/network.hpp>

#include "cluster/engine.hpp"

namespace circlet::detail {

/// `engine::run`, for options that set `communities`.
[[nodiscard]] clustering cluster_to_count(const network& graph, const cluster_options& options,
                                          const event_handlers& handlers);

}  // namespace circlet::detail
