#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// The edges whose weight is above `from` and at most `to`, so that the bins from a given `from`
/// on are the edges that this theta keeps.
struct weight_bin {
    double from = 0.0;
    double to = 0.0;
    std::uint64_t edges = 0;
    /// The 95% margin of error of `edges`, if they are estimated.
    std::optional<double> margin{};
};

struct histogram_options {
    std::size_t bins = 20;
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
};

/// The distribution of edge weights, in equal bins from 0 to 1, or to the largest weight if that
/// is above 1. Edges are counted by twin class, and never listed. They are estimated where
/// `measure` would estimate, and the largest weight is then the largest of a sample.
[[nodiscard]] std::vector<weight_bin> weight_histogram(const network& graph,
                                                       const histogram_options& options = {});

}  // namespace circlet
