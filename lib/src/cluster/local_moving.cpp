// Local moving (Blondel et al. 2008). Moving node v from community A to B raises modularity by
//
//     ( [w(v, B) - gamma k(v) K(B) / 2m]  -  [w(v, A) - gamma k(v) K(A - v) / 2m] ) / m
//
//     w(v, C)      `link`: the weight of v's arcs into C
//     k(v)         `level_graph::volumes[v]`
//     K(C)         `community_state::volume(C)`, and K(A - v) is `volume_without(v)`
//     gamma / 2m   `objective_function::null_factor`
//
// so v goes where the bracket, which gain_kernel.hpp calls a score, is highest. Being alone scores
// 0. The constant Potts model is the same, with sizes for volumes and gamma for the null factor.
//
// Directed modularity (Leicht and Newman 2008) expects out(C) in(C) / m of weight inside C. Let
// w count the arcs of both directions, K be out + in, and the imbalance D be out - in. Since
// out in = (K^2 - D^2) / 4, the only change is in the product that `null_term` works out:
//
//     k(v) K(C)   becomes   k(v) K(C) - d(v) D(C)
//
// Two-mode modularity (Barber 2007) is the case where each node has arcs only out or only in.

#include "cluster/local_moving.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace circlet::detail {
namespace {

/// Blocks that move at the same time can undo each other's gains without end.
constexpr std::size_t most_sweeps = 32;

// The fewer nodes move, the longer a round's view stays fresh.
constexpr std::size_t rounds_of_second_sweep = 8;
constexpr std::size_t rounds_when_settled = 4;

/// Any node may move to any community with room for it, or leave to be alone.
template <bool Limited, bool Settled>
struct moving_rule {
    static constexpr bool settled = Settled;
    static constexpr bool merges = false;
    double null_factor;
    std::size_t max_size;

    static bool may_move(const community_state& /*state*/, index_type /*node*/) { return true; }
    [[nodiscard]] bool admits(const community_state& state, index_type node,
                              index_type community) const {
        return !Limited || state.size_with(node, community) <= max_size;
    }
};

template <bool Settled>
sweep_outcome sweep_once(sweeper& sweeps, const objective_function& objective, sweep_order order) {
    const std::size_t max_size = objective.max_size;
    return max_size == no_index
               ? sweeps.sweep(moving_rule<false, Settled>{objective.null_factor, max_size}, order)
               : sweeps.sweep(moving_rule<true, Settled>{objective.null_factor, max_size}, order);
}

sweep_outcome sweep_singletons(const level_graph& graph, const objective_function& objective,
                               bool hubs_wait, sweeper& sweeps) {
    if (hubs_wait && !graph.rows->weighted()) sweeps.active().deactivate_hubs();
    const sweep_outcome outcome = sweep_once<false>(sweeps, objective, from_singletons);
    sweeps.active().activate_all(graph);
    return outcome;
}

/// What a sweep must gain for another to follow. Large circles mostly give a few large communities,
/// which the levels above can no longer improve, so their level goes on for longer.
double least_gain(const level_graph& graph, const objective_function& objective,
                  const moving_options& options, const sweeper& sweeps) {
    const double usual = options.tolerance * objective.volume;
    if (!graph.circles) return usual;
    return std::min(usual, std::max(2e-4 * objective.volume, 0.04 * sweeps.total_gain()));
}

/// True if most moved nodes ended up alone. That happens on a path whose weights rise, when it is
/// visited in order: each node joins the next, which then moves on.
bool is_oscillation(std::span<const node_move> moves, const sweeper& sweeps) {
    constexpr std::size_t fewest_moves = 32;  // fewer may end up alone by chance
    if (moves.size() < fewest_moves) return false;
    const auto alone = [&](const node_move& move) { return sweeps.is_alone(move.node); };
    return 2 * std::ranges::count_if(moves, alone) > std::ssize(moves);
}

}  // namespace

labels move_nodes(const level_graph& graph, const objective_function& objective, labels communities,
                  const moving_options& options, sweeper& sweeps, event_dispatch& events) {
    sweeps.start(graph, std::move(communities), options.margins);
    const bool started_alone = sweeps.started_alone();
    shuffling shuffle = shuffling::never;
    for (std::size_t sweep = 0; sweep < most_sweeps && !events.stopped(); ++sweep) {
        const std::size_t rounds =
            started_alone && sweep == 1 ? rounds_of_second_sweep : rounds_when_settled;
        const sweep_outcome outcome =
            started_alone && sweep == 0
                ? sweep_singletons(graph, objective, options.hubs_wait, sweeps)
                : sweep_once<true>(sweeps, objective, {rounds, shuffle});
        events.finish_sweep(sweep, outcome);
        if (2 * outcome.gain > least_gain(graph, objective, options, sweeps)) continue;
        if (shuffle == shuffling::always || !is_oscillation(outcome.moves, sweeps)) break;
        shuffle = shuffling::always;
    }
    return sweeps.finish();
}

}  // namespace circlet::detail
