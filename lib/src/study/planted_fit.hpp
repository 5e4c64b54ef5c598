#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <circlet/cluster_options.hpp>
#include <circlet/network.hpp>
#include <circlet/partition.hpp>

#include "study/held_out_gains.hpp"

namespace circlet::detail {

/// A partition read as a degree-corrected planted partition model, in which a pair's weight is
/// what the degrees lead one to expect, times one rate inside communities and another between.
struct planted_fit {
    /// The share of the weight that lies inside communities, kept below 1.
    double inside = 0.0;
    /// The share that the degrees alone would put there.
    double expected = 0.0;

    /// The resolution at which modularity is this model's likelihood (Newman 2016).
    [[nodiscard]] double resolution() const;
    /// The log-likelihood of `other` evidence under these rates, less that under no communities,
    /// per unit of weight.
    [[nodiscard]] double gain_on(const planted_fit& other) const;
};

/// Fits the model to many partitions of one network, computing the degrees once. Communities must
/// be numbered below the number of members.
class planted_fitter {
public:
    /// Only edges between two `counted` members count; with none given, all do. A member who is
    /// not counted must be alone in every partition.
    planted_fitter(network graph, const cluster_options& options,
                   std::span<const double> counted = {});

    [[nodiscard]] planted_fit fit(std::span<const index_type> communities) const;
    /// How the rates of `model`, which was fitted to other edges, predict each member's edges here.
    [[nodiscard]] held_out_gains gains(std::span<const index_type> communities,
                                       const planted_fit& model) const;
    /// By member.
    [[nodiscard]] std::span<const double> degrees() const noexcept { return degrees_; }

private:
    [[nodiscard]] double expected(std::span<const index_type> communities) const;

    network graph_;
    run_limits limits_;
    std::vector<double> degrees_;
    double volume_ = 0.0;
};

}  // namespace circlet::detail
