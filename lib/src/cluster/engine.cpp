#include "cluster/engine.hpp"

#include <utility>

#include "cluster/budget.hpp"
#include "cluster/connect.hpp"
#include "cluster/hierarchy.hpp"
#include "cluster/recombine.hpp"
#include "cluster/search.hpp"
#include "cluster/splinters.hpp"
#include "cluster/start.hpp"
#include "cluster/twins.hpp"
#include "core/stopwatch.hpp"

namespace circlet::detail {
namespace {

labels solve(const level_graph& graph, const labels& start, const cluster_options& options,
             search& climber, trail& path) {
    labels communities = climber.climb_while_cheap(graph, start, options.algorithm, path);
    if (options.effort == effort::fast || path.stopped()) return communities;
    communities = recombine(graph, start, std::move(communities), climber);
    // One more climb shows the visitor the result, and gives it a hierarchy.
    return climber.climb(graph, std::move(communities), algorithm::leiden, path);
}

}  // namespace

clustering engine::run(const cluster_options& options, const event_handlers& handlers) {
    check_options(options, graph_.member_count());
    twin_classes classes = part_by_options(graph_.rows().classes(), options);
    const budget plan =
        plan_memory(graph_, classes, options, first_ ? first_->rows().stored_bytes() : 0);
    row_bytes_ = std::min(plan.row_bytes, max_row_bytes_);
    const workers pool(plan.threads, options.stop);

    clustering found;
    found.induce_seconds = stand_on(std::move(classes), pool);
    ground::problem posed = first_->pose(options);
    if (twin_classes pieces = part_repelling(*first_, posed);
        pieces.count() != posed.graph.node_count()) {
        posed = {};
        found.induce_seconds += stand_on(std::move(pieces), pool);
        posed = first_->pose(options);
    }

    const level_graph& graph = posed.graph;
    search climber(graph, posed.goal, options.effort,
                   row_bytes_ - std::min(row_bytes_, graph.rows->stored_bytes()), pool,
                   options.seed);
    trail path(handlers, first_->classes(), posed.goal, pool);
    labels communities =
        solve(graph, start_partition(*first_, posed, options, pool), options, climber, path);
    labels parts = connected_parts(graph, communities, pool);
    communities = rejoin_splinters(graph, posed.goal, communities, std::move(parts));
    if (options.min_size > 1) communities = climber.grow_undersized(graph, std::move(communities));

    found.stopped = path.stopped();
    found.levels =
        nested_levels(number_by_size(place_members(*first_, posed, communities)), first_->classes(),
                      path.groups().first(options.keep_levels ? path.groups().size() : 0), pool);
    keep_initial_numbers(found.levels.back(), options);
    return found;
}

double engine::stand_on(twin_classes classes, const workers& pool) {
    if (first_ && first_->classes() == classes) return 0.0;
    stopwatch watch;
    // A quarter is left for the levels above, where a stored row saves the most work.
    first_.emplace(split_rows(graph_.shared_rows(), std::move(classes)), row_bytes_ / 4 * 3, pool,
                   graph_.team());
    return graph_.rows().stored() == nullptr ? watch.lap() : 0.0;
}

}  // namespace circlet::detail
