#pragma once

#include <chrono>
#include <utility>

namespace circlet::detail {

class stopwatch {
public:
    /// The seconds since the last lap, or since construction.
    double lap() noexcept {
        const clock::time_point now = clock::now();
        return std::chrono::duration<double>(now - std::exchange(start_, now)).count();
    }

private:
    using clock = std::chrono::steady_clock;
    clock::time_point start_ = clock::now();
};

}  // namespace circlet::detail
