#pragma once

#include <cstddef>

#include <circlet/detail/function_ref.hpp>
#include <circlet/run_limits.hpp>

namespace circlet::detail {

/// The library's parallel loop, for its templates: calls `body(begin, end)` for each run of `grain`
/// indices below `size`.
void for_each_range(std::size_t size, std::size_t grain, const run_limits& limits,
                    function_ref<void(std::size_t, std::size_t)> body);

}  // namespace circlet::detail
