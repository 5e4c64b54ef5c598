#include "cluster/quality.hpp"

#include <numeric>
#include <vector>

namespace circlet::detail {
namespace {

/// The weight of the arcs between communities. Levels keep no loops, but they do keep these.
weight_sum cut_weight(const level_rows& rows, const labels& communities, const workers& pool) {
    per_worker<weight_sum> sums(pool);
    rows.for_each(pool, [&](index_type node, arcs row, unsigned worker) {
        sums.get(worker, [] { return 0; }) += row.with_weights([&](auto weight) {
            weight_sum cut = 0;
            for (std::size_t arc = 0; arc < row.size; ++arc) {
                cut += weight(arc) * (communities[row.targets[arc]] != communities[node]);
            }
            return cut;
        });
    });
    std::vector<weight_sum> cuts;
    sums.for_each([&](weight_sum cut) { cuts.push_back(cut); });
    rows.ranks().share(cuts);
    return std::reduce(cuts.begin(), cuts.end());
}

}  // namespace

double quality(const level_graph& graph, const labels& communities, const goal& target,
               const workers& pool) {
    if (target.volume == 0) return 0.0;
    buffer<weight_sum> masses(graph.node_count(), 0);
    for (index_type node = 0; node < masses.size(); ++node) {
        masses[communities[node]] += graph.masses[node];
    }
    double loss = static_cast<double>(cut_weight(*graph.rows, communities, pool));
    for (const weight_sum mass : masses) {
        loss += target.penalty * static_cast<double>(mass) * static_cast<double>(mass);
    }
    return 1 - loss / target.volume;
}

}  // namespace circlet::detail
