#pragma once

#include <circlet/circle_set.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/network.hpp>

namespace circlet::detail {

/// In arcs: about a second on two cores. It is fixed, so that no result depends on the machine.
inline constexpr double default_exact_work_limit = 1e9;

/// `induce_network`, with figures estimated wherever a pass takes more than `exact_work_limit`.
[[nodiscard]] network induce_circles(const circle_set& circles, const induce_options& options,
                                     double exact_work_limit);

}  // namespace circlet::detail
