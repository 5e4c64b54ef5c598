#pragma once

#include <cstddef>
#include <stop_token>

#include <circlet/circle_set.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// The weight of two members who are in `a` and `b` circles, `s` of them shared.
enum class circle_weight {
    jaccard,  ///< s / (a + b - s)
    cosine,   ///< s / sqrt(a b)
    overlap,  ///< s / min(a, b)
    count,    ///< s
    newman,   ///< each shared circle adds 1 / (its size - 1)
};

struct induce_options {
    /// An edge needs a weight strictly above this.
    double theta = 0.0;
    circle_weight weight = circle_weight::jaccard;
    /// Larger circles are left out, though their members stay. 0: no limit.
    std::size_t max_circle_size = 0;
    /// The most pairs of twin classes that one pass over the circles may visit. 0: no limit.
    double max_pair_work = 2e11;
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
};

/// The graph that `circles` induce, without its edges: time and memory are linear in the
/// memberships. The result does not refer to `circles`. Throws `limit_error`, naming the largest
/// circles, when the pair work is above `options.max_pair_work`.
[[nodiscard]] network induce_network(const circle_set& circles, const induce_options& options = {});

}  // namespace circlet
