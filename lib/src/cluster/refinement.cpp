// Leiden's refinement (Traag, Waltman and van Eck 2019). Nodes start alone, and in one sweep each
// that is still alone joins the neighbouring group, within its own community, that gains most.
// Unlike the paper's, the choice is greedy and a group is not tested for being well connected to
// the rest of its community, which would take another pass over the arcs.

#include "cluster/refinement.hpp"

#include <algorithm>

namespace circlet::detail {
namespace {

/// A node that has been joined stays, so a group keeps the number of its first node, and that
/// node's community is the group's.
struct refinement_rule {
    static constexpr bool settled = false;
    static constexpr bool merges = false;
    double null_factor;
    const index_type* communities;

    static bool may_move(const community_state& state, index_type node) {
        return state.is_alone(node);
    }
    [[nodiscard]] bool admits(const community_state& /*state*/, index_type node,
                              index_type group) const {
        return communities[group] == communities[node];
    }
};

/// Tallies cannot grow many small groups in linear time, so the nodes of a community that are in
/// large circles start as one.
labels first_groups(const level_graph& graph, const labels& communities, const workers& pool) {
    labels groups = singletons(graph.node_count(), pool);
    labels first_listed(graph.circles ? groups.size() : 0, no_index);
    for (index_type node = 0; node < first_listed.size(); ++node) {
        if (graph.circles->length(node) == 0) continue;
        index_type& first = first_listed[communities[node]];
        groups[node] = first = std::min(first, node);
    }
    return groups;
}

}  // namespace

labels refine(const level_graph& graph, const objective_function& objective,
              const labels& communities, sweeper& sweeps) {
    sweeps.start(graph, first_groups(graph, communities, sweeps.pool()));
    sweeps.sweep(refinement_rule{objective.null_factor, communities.data()},
                 {from_singletons.least_rounds});
    return sweeps.finish();
}

}  // namespace circlet::detail
