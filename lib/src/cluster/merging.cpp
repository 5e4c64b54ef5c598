#include "cluster/merging.hpp"

namespace circlet::detail {
namespace {

struct merging_rule {
    static constexpr bool settled = false;
    static constexpr bool merges = true;
    double null_factor;
    /// Null if nodes of any size may move.
    const index_type* sizes;
    const objective_function& limits;

    [[nodiscard]] bool may_move(const community_state& state, index_type node) const {
        return state.is_alone(node) && (sizes == nullptr || sizes[node] < limits.min_size);
    }
    [[nodiscard]] bool admits(const community_state& state, index_type node,
                              index_type community) const {
        return limits.max_size == no_index || state.size_with(node, community) <= limits.max_size;
    }
};

}  // namespace

labels merge_nodes(const level_graph& graph, const objective_function& objective, merger kind,
                   sweeper& sweeps) {
    // With no null term, any neighbour is better than staying too small.
    const merging_rule rule = kind == merger::gainful
                                  ? merging_rule{objective.null_factor, nullptr, objective}
                                  : merging_rule{0.0, graph.sizes.data(), objective};
    // One merger may lean on an earlier one for its connection, so no commit may be turned down,
    // and none is when the blocks go one at a time.
    sweeps.start(graph, singletons(graph.node_count(), sweeps.pool()));
    sweeps.sweep(rule, block_by_block);
    return sweeps.finish();
}

}  // namespace circlet::detail
