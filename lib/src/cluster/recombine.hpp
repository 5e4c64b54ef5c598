#pragma once

#include "cluster/search.hpp"

namespace circlet::detail {

/// The best partition that can be found by iterating Leiden, restarting it and recombining the
/// results, until a whole generation brings nothing better. It is no worse than `best`.
[[nodiscard]] labels recombine(const level_graph& graph, const labels& start, labels best,
                               search& climber);

}  // namespace circlet::detail
