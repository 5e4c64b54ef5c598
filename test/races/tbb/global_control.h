#pragma once

#include <cstddef>

namespace tbb {

struct global_control {
    enum parameter { max_allowed_parallelism };

    global_control(parameter /*limited*/, std::size_t /*value*/) {}
    static std::size_t active_value(parameter /*limited*/) { return 3; }
};

}  // namespace tbb
