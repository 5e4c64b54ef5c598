#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>

#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

class cascade_set;

/// What each cascade that two members share adds to their weight. Adopters at the same time have
/// the same rank: one more than the number of earlier adopters.
enum class cascade_weight {
    rank,         ///< 1 / max(1, the difference of their ranks)
    decay,        ///< exp(-gap / tau), for the gap between their times
    consecutive,  ///< as `decay`, but only if nobody adopted strictly between them
};

struct cascade_options {
    /// An edge needs a weight strictly above this.
    double theta = 0.0;
    cascade_weight weight = cascade_weight::rank;
    /// In the unit of the times, for `decay` and `consecutive`. 0: `default_tau(cascades)`.
    double tau = 0.0;
    /// Only adopters this many places apart, or fewer, are paired. Those at the same time stand in
    /// an order that is drawn afresh for each cascade.
    std::size_t window = 64;
    /// The most pairs of adopters that one pass may weigh; more is a `limit_error`. 0: no limit.
    /// Unset: 5e9, or what the default window can take if that is more.
    std::optional<double> max_pair_work{};
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
};

/// The graph that `cascades` induce, without its edges: memory is linear in the adoptions, and a
/// pass over the rows costs twice the window for each. The result does not refer to `cascades`.
[[nodiscard]] network induce_network(const cascade_set& cascades,
                                     const cascade_options& options = {});

/// The gap that nine in ten gaps between successive, distinct times stay within, so that most
/// successive adopters keep a real weight and a stray date changes nothing. 1 if there is no gap.
[[nodiscard]] double default_tau(const cascade_set& cascades);

}  // namespace circlet
