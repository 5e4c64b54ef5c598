#include "cluster/search.hpp"

#include <algorithm>
#include <utility>

#include "cluster/aggregate.hpp"
#include "cluster/quality.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

/// Blocks that move at the same time can undo each other's gains without end.
constexpr std::size_t most_sweeps = 32;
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

search::search(const level_graph& graph, const goal& target, effort level, level_budget memory,
               const workers& pool, std::uint64_t seed)
    : goal_(target),
      memory_(memory),
      pool_(pool),
      mover_(target, pool, seed),
      tolerance_(level == effort::best ? best_tolerance : fast_tolerance),
      cheap_work_(cheap_beside(graph.rows->cuts().total_work())) {}

labels search::climb_while_cheap(const level_graph& graph, labels communities, algorithm method,
                                 trail& path) {
    const std::uint64_t work = graph.rows->cuts().total_work();
    int climbs = 1;
    if (method == algorithm::leiden && is_cheap(graph)) climbs = work > tiny_work ? 2 : 3;
    for (int done = 0; done < climbs && !path.stopped(); ++done) {
        communities = climb(graph, std::move(communities), method, path);
    }
    return communities;
}

labels search::climb(const level_graph& graph, labels communities, algorithm method, trail& path) {
    const phase rising =
        method == algorithm::leiden ? phase::before_refining : phase::before_merging;
    communities = move_nodes(graph, std::move(communities), rising, path);
    const std::size_t community_count = renumber(communities);
    if (community_count == graph.node_count() || path.stopped()) return communities;
    if (path.level() + 1 == most_levels) return communities;

    labels groups = method == algorithm::leiden ? refine(graph, communities) : communities;
    std::size_t group_count = method == algorithm::leiden ? renumber(groups) : community_count;
    if (group_count == graph.node_count()) {
        groups = communities;
        group_count = community_count;
    }

    std::shared_ptr<const buffer<hold>> holds;
    const labels coarse = on_groups(graph, groups, group_count, [&](const level_graph& merged) {
        holds = merged.holds;
        labels start = lift(communities, groups, group_count);
        path.go_up(std::move(groups));
        return is_cheap(graph) ? climb(merged, std::move(start), method, path)
                               : climb_while_cheap(merged, std::move(start), method, path);
    });
    communities = project(coarse, path.go_down());
    return path.stopped()
               ? communities
               : move_nodes(graph, std::move(communities), phase::polishing, path, *holds);
}

labels search::move_nodes(const level_graph& graph, labels communities, phase step, trail& path,
                          std::span<const hold> holds) {
    const bool polishing = step == phase::polishing;
    path.start_level(graph, communities, polishing);
    mover_.start(graph, std::move(communities), holds);
    const double tolerance = polishing ? std::min(tolerance_, polishing_tolerance) : tolerance_;
    for (std::size_t sweep = 0; sweep < most_sweeps && !path.stopped(); ++sweep) {
        const sweep_outcome outcome = mover_.improve(step == phase::before_refining);
        path.finish_sweep(sweep, outcome);
        const bool gained_little = 2 * outcome.gain <= tolerance * goal_.volume;
        if (gained_little && !mover_.break_up_chase(outcome.moves)) break;
    }
    path.finish_level(graph, mover_.communities());
    return mover_.communities();
}

labels search::refine(const level_graph& graph, const labels& communities) {
    mover_.start(graph, singletons(graph.node_count()));
    mover_.merge_within(communities);
    return mover_.communities();
}

labels search::grow_undersized(const level_graph& graph, labels communities) {
    const std::size_t count = renumber(communities);
    const labels merged = on_groups(graph, communities, count, [&](const level_graph& coarse) {
        mover_.start(coarse, singletons(count));
        if (mover_.merge_undersized().moves.empty()) return singletons(count);
        return grow_undersized(coarse, mover_.communities());
    });
    return project(merged, communities);
}

labels search::on_groups(const level_graph& graph, const labels& groups, std::size_t group_count,
                         function_ref<labels(const level_graph&)> solve) {
    const level_budget before = memory_;
    const level_graph coarse =
        aggregate(graph, groups, group_count, memory_.admit_level(group_count), pool_);
    memory_.spend(coarse.rows->stored_bytes());
    labels solved = solve(coarse);
    memory_ = before;
    return solved;
}

double search::quality(const level_graph& graph, const labels& communities) const {
    return detail::quality(graph, communities, goal_, pool_);
}

}  // namespace circlet::detail
