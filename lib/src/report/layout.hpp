#pragma once

#include <span>
#include <vector>

#include <circlet/weighted_edge.hpp>

#include "report/svg.hpp"

namespace circlet::detail {

struct disc {
    point centre;
    double radius;
};

/// Discs in proportion to `radii` that fill a picture of `size` and do not overlap, nearer to each
/// other the heavier their edge. None is larger than `largest`. The same input gives the same
/// places.
[[nodiscard]] std::vector<disc> lay_out(std::span<const double> radii,
                                        std::span<const weighted_edge> edges, point size,
                                        double largest);

}  // namespace circlet::detail
