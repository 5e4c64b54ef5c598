#include "cluster/start_partition.hpp"

#include "cluster/connectivity.hpp"
#include "cluster/constraints.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {

labels start_partition(const twin_classes& classes, const problem& base,
                       const cluster_options& options, const workers& pool) {
    labels communities = singletons(base.graph.node_count(), pool);
    if (options.initial.empty()) return communities;
    for (index_type& node : communities) node = options.initial[classes.member_of(node)];
    renumber(communities);
    if (options.max_size != 0) evict_overflow(base, communities);
    return connected_parts(base.graph, communities, pool);
}

}  // namespace circlet::detail
