#pragma once

#include <span>
#include <vector>

#include "model/class_shares.hpp"
#include "model/row_source.hpp"
#include "score/degrees.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// By index into `shares.all()`: whether its members are in a triangle inside their community.
[[nodiscard]] std::vector<bool> find_triangles(const row_source& rows, const class_shares& shares,
                                               std::span<const member_degree> degrees,
                                               const workers& pool);

}  // namespace circlet::detail
