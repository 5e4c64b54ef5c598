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

planted_fit planted_fitter::fit(std::span<const index_type> communities) const {
    if (volume_ == 0) return {};
    partition gapless(communities.begin(), communities.end());
    std::vector<double> shares(renumber(gapless), 0.0);
    for (std::size_t member = 0; member < gapless.size(); ++member) {
        shares[gapless[member]] += degrees_[member] / volume_;
    }
    // Smoothed by one extra edge between communities, so that the outer rate is never 0.
    const measures found = measure(graph_, gapless, 0.0, limits_);
    const auto edges = static_cast<double>(found.edge_count);
    return {found.modularity * (2 * found.total_weight / volume_) * edges / (edges + 1),
            std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0)};
}

}  // namespace circlet::detail
