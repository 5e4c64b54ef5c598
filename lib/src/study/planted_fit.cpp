#include "study/planted_fit.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include <circlet/measure.hpp>

#include "score/inner_degrees.hpp"

namespace circlet::detail {
namespace {

struct rates {
    double inner;
    double outer;
};

/// Both rates are 1 if the communities hold no more weight than the degrees predict.
rates rates_of(const planted_fit& fit) {
    if (fit.inside <= fit.expected || fit.expected <= 0) return {1.0, 1.0};
    return {fit.inside / fit.expected, (1 - fit.inside) / (1 - fit.expected)};
}

}  // namespace

double planted_fit::resolution() const {
    const rates rate = rates_of(*this);
    if (rate.inner == rate.outer) return 1.0;
    return (rate.inner - rate.outer) / std::log(rate.inner / rate.outer);
}

double planted_fit::gain_on(const planted_fit& other) const {
    const rates rate = rates_of(*this);
    return other.inside * std::log(rate.inner) + (1 - other.inside) * std::log(rate.outer) -
           std::log(rate.outer + other.expected * (rate.inner - rate.outer));
}

planted_fitter::planted_fitter(network graph, const cluster_options& options,
                               std::span<const double> counted)
    : graph_(std::move(graph)), limits_(limits_of(options)) {
    partition sides(graph_.member_count(), 0);
    for (std::size_t member = 0; member < counted.size(); ++member) {
        if (counted[member] == 0) sides[member] = no_index;
    }
    degrees_ = inner_degrees(graph_, sides, workers(limits_));
    volume_ = std::accumulate(degrees_.begin(), degrees_.end(), 0.0);
}

double planted_fitter::expected(std::span<const index_type> communities) const {
    std::vector<double> shares(communities.size(), 0.0);
    for (std::size_t member = 0; member < communities.size(); ++member) {
        shares[communities[member]] += degrees_[member] / volume_;
    }
    return std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
}

planted_fit planted_fitter::fit(std::span<const index_type> communities) const {
    if (volume_ == 0) return {};
    // Smoothed by one extra edge between communities, so that the outer rate is never 0.
    const measures found = measure(graph_, communities, 0.0, limits_);
    const auto edges = static_cast<double>(found.edge_count);
    return {found.modularity * (2 * found.total_weight / volume_) * edges / (edges + 1),
            expected(communities)};
}

held_out_gains planted_fitter::gains(std::span<const index_type> communities,
                                     const planted_fit& model) const {
    held_out_gains found{.repeats = 2};
    if (volume_ == 0) return found;
    const double by_chance = expected(communities);
    const double if_inner = model.gain_on({1, by_chance});
    const double if_outer = model.gain_on({0, by_chance});
    const std::vector<double> inner = inner_degrees(graph_, communities, workers(limits_));
    for (std::size_t member = 0; member < inner.size(); ++member) {
        if (degrees_[member] == 0) continue;
        found.gains.push_back(inner[member] * if_inner +
                              (degrees_[member] - inner[member]) * if_outer);
        found.sizes.push_back(degrees_[member]);
    }
    return found;
}

}  // namespace circlet::detail
