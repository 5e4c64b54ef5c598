#include "cluster/quality.hpp"

#include <numeric>
#include <vector>

#include "cluster/tallied_level.hpp"

namespace circlet::detail {
namespace {

template <class Weights>
row_weight cut_of(index_type node, const arcs& row, const labels& communities) noexcept {
    const auto weights = row.weights_as<Weights>();
    row_weight sum = 0;
    for (std::size_t arc = 0; arc < row.targets.size(); ++arc) {
        sum += weights[arc] *
               static_cast<row_weight>(communities[row.targets[arc]] != communities[node]);
    }
    return sum;
}

/// The weight of the arcs between communities. Levels keep no loops, but they do keep these.
weight_sum cut_weight(const level_rows& rows, const labels& communities, const workers& pool) {
    per_worker<weight_sum> sums(pool);
    rows.for_each(pool, [&](index_type node, arcs row, unsigned worker) {
        const row_weight cut =
            rows.with_weight_type([&]<class Weights>(std::type_identity<Weights>) {
                return cut_of<Weights>(node, row, communities);
            });
        sums.get(worker, [] { return 0; }) += weight_sum{cut} << row.shift;
    });
    std::vector<weight_sum> cuts;
    sums.for_each([&](weight_sum cut) { cuts.push_back(cut); });
    rows.ranks().share(cuts);
    return std::reduce(cuts.begin(), cuts.end());
}

}  // namespace

double quality(const level_graph& graph, const labels& communities,
               const objective_function& objective, const workers& pool) {
    if (objective.volume == 0) return 0.0;
    auto loss = static_cast<double>(cut_weight(*graph.rows, communities, pool));
    if (graph.circles) loss += cut_weight(*graph.circles, communities, pool);
    loss += objective.null_factor * graph.dropped_squares;
    const std::size_t count = label_bound(communities, pool);
    for (const double weight : sum_by_group(graph.volumes, communities, count, pool)) {
        loss += objective.null_factor * weight * weight;
    }
    for (const double imbalance : sum_by_group(graph.imbalances, communities, count, pool)) {
        loss -= objective.null_factor * imbalance * imbalance;
    }
    return 1 - loss / objective.volume;
}

}  // namespace circlet::detail
