#pragma once

#include <span>
#include <vector>

#include <circlet/network.hpp>
#include <circlet/partition.hpp>

#include "support/workers.hpp"

namespace circlet::detail {

/// By member: the weight of their edges inside their own community. Where circles are too large to
/// read every row and the measure has no sums by circle, it is estimated, to within about a tenth.
[[nodiscard]] std::vector<double> inner_degrees(const network& graph,
                                                std::span<const index_type> communities,
                                                const workers& pool);

}  // namespace circlet::detail
