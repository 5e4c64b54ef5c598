#pragma once

#include <cstddef>
#include <stop_token>

#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

struct mix_options {
    /// The circles' share of the total weight, from 0 to 1.
    double share = 0.2;
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
};

/// Both layers as one graph, each scaled to its share of the ties' total weight. `ties` holds the
/// members of `circles` at the same indices, and any others after them. Ties tell twins apart, so
/// a pass over the rows costs every edge that the circles induce among members who have a tie.
[[nodiscard]] network mix_networks(const network& circles, const network& ties,
                                   const mix_options& options = {});

}  // namespace circlet
