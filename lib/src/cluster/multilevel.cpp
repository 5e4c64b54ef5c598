#include "cluster/multilevel.hpp"

#include <algorithm>
#include <utility>

#include "cluster/aggregation.hpp"
#include "cluster/quality.hpp"
#include "cluster/refinement.hpp"
#include "cluster/tallied_level.hpp"

namespace circlet::detail {
namespace {

/// Nothing forces a level to be much smaller than the last, and each takes memory and stack.
constexpr std::size_t most_levels = 64;

// In arcs, for one sweep.
constexpr std::uint64_t tiny_work = 10'000;
constexpr std::uint64_t small_work = 150'000;

std::uint64_t cheap_beside(std::uint64_t work) {
    return std::max({work / 4, std::min(work / 2, small_work), tiny_work});
}

constexpr double fast_tolerance = 1e-2;
constexpr double best_tolerance = 1e-4;
/// Nothing comes after polishing to make up for what it leaves.
constexpr double polishing_tolerance = 3e-4;

}  // namespace

multilevel_search::multilevel_search(const problem& base, effort level, level_budget memory,
                                     const workers& pool, std::uint64_t seed)
    : objective_(base.objective),
      memory_(memory),
      pool_(pool),
      sweeps_(pool, seed),
      tolerance_(level == effort::best ? best_tolerance : fast_tolerance),
      cheap_work_(cheap_beside(base.graph.work())) {}

// Louvain (Blondel et al. 2008): move nodes to their best community, aggregate each community into
// one node, and repeat on that graph. Leiden (Traag, Waltman and van Eck 2019) aggregates refined
// groups instead, which start in their community. Both polish: they move nodes again at each level
// on the way back down.
labels multilevel_search::pass(const level_graph& graph, labels communities, pass_state& state) {
    const bool leiden = state.method == algorithm::leiden;
    state.levels.start_pass();
    communities = move_level(graph, std::move(communities),
                             {.tolerance = tolerance_, .hubs_wait = leiden}, state, false);
    // Only above the base level does every rank know which nodes have no arcs.
    const bool drops_edgeless = state.levels.level() > 0;
    group_numbers count = number_groups(graph, communities, drops_edgeless, pool_);
    if (is_top(graph, count.all) || state.events.stopped() ||
        state.levels.level() + 1 == most_levels)
        return communities;

    labels groups;
    labels start;
    if (leiden) {
        groups = refine(graph, objective_, communities, sweeps_);
        const group_numbers refined = number_groups(graph, groups, drops_edgeless, pool_);
        if (refined.all < graph.node_count()) {
            count = refined;
            start = lift(communities, groups, count.all, pool_);
            start.resize(count.kept);
        }
    }
    if (start.empty()) {
        groups = std::move(communities);
        start = singletons(count.kept, pool_);
    }

    std::shared_ptr<const buffer<margin>> margins;
    const labels solved = on_groups(graph, groups, count.kept, [&](const level_graph& coarse) {
        margins = coarse.margins;
        state.levels.push(std::move(groups));
        return is_cheap(graph) ? pass(coarse, std::move(start), state)
                               : repeat_passes(coarse, std::move(start), state);
    });
    communities = project(solved, state.levels.pop(), pool_);
    if (state.events.stopped()) return communities;
    return move_level(graph, std::move(communities),
                      {.tolerance = std::min(tolerance_, polishing_tolerance), .margins = *margins},
                      state, true);
}

/// Tallies draw their candidates at random, so a few more tiny gains turn up on every level.
bool multilevel_search::is_top(const level_graph& graph, std::size_t community_count) const {
    constexpr double negligible_gain = 2e-5;
    return community_count == graph.node_count() ||
           (graph.circles && 10 * community_count > 9 * graph.node_count() &&
            2 * sweeps_.total_gain() < negligible_gain * objective_.volume);
}

labels multilevel_search::move_only(const level_graph& graph, labels communities) {
    pass_state unwatched{algorithm::louvain};
    return move_level(graph, std::move(communities), {.tolerance = polishing_tolerance}, unwatched,
                      false);
}

labels multilevel_search::repeat_passes(const level_graph& graph, labels communities,
                                        pass_state& state) {
    int passes = 1;
    if (state.method == algorithm::leiden && is_cheap(graph))
        passes = graph.work() > tiny_work ? 2 : 3;
    for (int done = 0; done < passes && !state.events.stopped(); ++done) {
        communities = pass(graph, std::move(communities), state);
    }
    return communities;
}

labels multilevel_search::move_level(const level_graph& graph, labels communities,
                                     const moving_options& options, pass_state& state,
                                     bool polishing) {
    state.events.start_level(graph, communities, state.levels, polishing);
    communities =
        move_nodes(graph, objective_, std::move(communities), options, sweeps_, state.events);
    state.events.finish_level(graph, communities);
    return communities;
}

labels multilevel_search::merge_communities(const level_graph& graph, labels communities,
                                            merger kind) {
    const std::size_t count = close_gaps(communities, pool_);
    const labels merged = on_groups(graph, communities, count, [&](const level_graph& coarse) {
        labels groups = merge_nodes(coarse, objective_, kind, sweeps_);
        if (are_singletons(groups, pool_)) return groups;
        if (labels counted = groups;
            kind == merger::gainful && is_top(coarse, close_gaps(counted, pool_)))
            return groups;
        return merge_communities(coarse, std::move(groups), kind);
    });
    return project(merged, communities, pool_);
}

labels multilevel_search::on_groups(const level_graph& graph, const labels& groups,
                                    std::size_t group_count,
                                    function_ref<labels(const level_graph&)> solve) {
    const level_budget before = memory_;
    level_graph coarse =
        aggregate(graph, groups, group_count, memory_.admit_level(group_count), pool_);
    memory_.spend(coarse.rows->stored_bytes());
    if (coarse.circles) list_arcs_if_few(coarse);
    labels solved = solve(coarse);
    memory_ = before;
    return solved;
}

multilevel_search multilevel_search::for_problem(const problem& other) {
    return {other, effort::fast, memory_, pool_, random().next()};
}

void multilevel_search::list_arcs_if_few(level_graph& graph) {
    detail::list_arcs_if_few(graph, memory_.admit_level(0), pool_);
    memory_.spend(graph.rows->stored_bytes());
}

double multilevel_search::quality(const level_graph& graph, const labels& communities) const {
    return detail::quality(graph, communities, objective_, pool_);
}

}  // namespace circlet::detail
