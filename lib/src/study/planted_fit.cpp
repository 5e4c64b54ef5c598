#include "study/planted_fit.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include <circlet/measure.hpp>

#include "score/inner_degrees.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

struct rates {
    double inner;
    double outer;
};

/// Communities that hold no more than their share are no communities: both rates are then 1.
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

fitting_ground::fitting_ground(network graph, const cluster_options& options,
                               std::span<const double> counted)
    : graph_(std::move(graph)), threads_(options.threads), stop_(options.stop) {
    partition sides(graph_.member_count(), 0);
    for (std::size_t member = 0; member < counted.size(); ++member) {
        if (counted[member] == 0) sides[member] = no_index;
    }
    degrees_ = inner_degrees(graph_, sides, workers(threads_, stop_));
    volume_ = std::accumulate(degrees_.begin(), degrees_.end(), 0.0);
}

planted_fit fitting_ground::fit(std::span<const index_type> communities) const {
    if (volume_ == 0) return {};
    partition gapless(communities.begin(), communities.end());
    std::vector<double> shares(renumber(gapless), 0.0);
    for (std::size_t member = 0; member < gapless.size(); ++member) {
        shares[gapless[member]] += degrees_[member] / volume_;
    }
    // One edge more is imagined between communities, or separate parts would have a rate of 0.
    const measures found = measure(graph_, gapless, 0.0, threads_, stop_);
    const auto edges = static_cast<double>(found.edge_count);
    return {found.modularity * (2 * found.total_weight / volume_) * edges / (edges + 1),
            std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0)};
}

}  // namespace circlet::detail
