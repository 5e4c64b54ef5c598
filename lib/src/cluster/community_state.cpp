#include "cluster/community_state.hpp"

#include <algorithm>

namespace circlet::detail {
namespace {

template <class T>
void copy_padded(const buffer<T>& known, std::size_t size, buffer<T>& sums) {
    sums.resize(size);
    std::fill(std::copy(known.begin(), known.end(), sums.begin()), sums.end(), 0);
}

}  // namespace

starting_communities::starting_communities(const level_graph& graph, labels start,
                                           const workers& pool)
    : communities(std::move(start)), alone(are_singletons(communities, pool)) {
    if (alone) return;
    const std::size_t bound = label_bound(communities, pool);
    volumes = sum_by_group(graph.rounded_volumes, communities, bound, pool);
    imbalances = sum_by_group(graph.rounded_imbalances, communities, bound, pool);
    sizes = sum_by_group(graph.sizes, communities, bound, pool);
}

void community_state::reset(const level_graph& graph, const starting_communities& start) {
    node_volumes_ = graph.rounded_volumes.data();
    node_imbalances_ = graph.rounded_imbalances.data();
    node_sizes_ = graph.sizes.data();
    copy_padded(start.communities, graph.node_count(), communities_);

    const buffer<volume_type>& volumes = start.alone ? graph.rounded_volumes : start.volumes;
    entries_.resize(graph.node_count());
    const auto unused =
        std::transform(volumes.begin(), volumes.end(), entries_.begin(), [](volume_type volume) {
            return entry{0, volume};
        });
    std::fill(unused, entries_.end(), entry{});
    copy_padded(start.alone ? graph.rounded_imbalances : start.imbalances, graph.imbalances.size(),
                imbalances_);
    copy_padded(start.alone ? graph.sizes : start.sizes, graph.sizes.size(), sizes_);
}

}  // namespace circlet::detail
