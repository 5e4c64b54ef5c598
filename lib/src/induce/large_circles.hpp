#pragma once

#include <cstdint>
#include <span>

#include "induce/circle_nodes.hpp"
#include "model/circle_lists.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// The weights that the circles marked in `is_large` add between whole nodes.
[[nodiscard]] circle_lists list_large_circles(const circle_nodes& nodes,
                                              std::span<const std::uint8_t> is_large,
                                              const workers& pool);

}  // namespace circlet::detail
