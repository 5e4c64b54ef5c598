#pragma once

#include <cstddef>
#include <stop_token>

namespace circlet {

/// What a call may use. Every call that can take long accepts these three: as fields of its options
/// under the same names and in this order, or else as a `run_limits`, its last argument. A result
/// never depends on them.
struct run_limits {
    /// 0: one for each core.
    unsigned threads = 0;
    /// Bytes for the whole process. A call that cannot stay within them throws `limit_error`.
    /// 0: a safe share of what the process may use.
    std::size_t max_memory = 0;
    /// A request to stop makes the call throw `cancelled`.
    std::stop_token stop{};
};

/// The limits in any struct of options.
template <class Options>
[[nodiscard]] run_limits limits_of(const Options& options) {
    return {options.threads, options.max_memory, options.stop};
}

/// `options`, with each limit that they leave at its default taken from `limits`.
template <class Options>
[[nodiscard]] Options with_limits(Options options, const run_limits& limits) {
    if (options.threads == 0) options.threads = limits.threads;
    if (options.max_memory == 0) options.max_memory = limits.max_memory;
    if (!options.stop.stop_possible()) options.stop = limits.stop;
    return options;
}

}  // namespace circlet
