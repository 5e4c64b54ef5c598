#include <circlet/detail/for_each_range.hpp>

#include "support/workers.hpp"

namespace circlet::detail {

void for_each_range(std::size_t size, std::size_t grain, const run_limits& limits,
                    function_ref<void(std::size_t, std::size_t)> body) {
    workers(limits).for_each_range(
        size, grain,
        [body](std::size_t begin, std::size_t end, unsigned /*worker*/) { body(begin, end); });
}

}  // namespace circlet::detail
