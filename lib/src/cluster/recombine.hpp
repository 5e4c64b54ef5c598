#pragma once

#include "cluster/multilevel.hpp"

namespace circlet::detail {

/// The best partition that can be found by iterating Leiden, restarting it and recombining the
/// results, until a generation gains too little for what it costs. It is no worse than `best`.
[[nodiscard]] labels recombine(const level_graph& graph, const labels& start, labels best,
                               multilevel_search& search, event_dispatch& events);

}  // namespace circlet::detail
