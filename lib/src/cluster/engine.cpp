#include "cluster/engine.hpp"

#include <algorithm>
#include <utility>

#include "cluster/connect.hpp"
#include "cluster/hierarchy.hpp"
#include "cluster/recombine.hpp"
#include "cluster/search.hpp"
#include "cluster/splinters.hpp"
#include "cluster/start.hpp"
#include "cluster/twins.hpp"
#include "support/stopwatch.hpp"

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
    clustering found;
    budget plan = stand_on(part_by_options(graph_.rows().classes(), options), options, found);
    ground::problem posed = first_->pose(options);
    if (twin_classes pieces = part_repelling(*first_, posed);
        pieces.count() != posed.graph.node_count()) {
        posed = {};
        plan = stand_on(std::move(pieces), options, found);
        posed = first_->pose(options);
    }

    const level_graph& graph = posed.graph;
    const workers pool(is_worth_threads(graph.rows->cuts().total_work()) ? plan.threads : 1,
                       options.stop);
    level_budget memory(plan.row_bytes, graph.node_count(), options.max_memory);
    memory.spend(graph.rows->stored_bytes());
    search climber(graph, posed.goal, options.effort, memory, pool, options.seed);
    trail path(handlers, first_->classes(), posed.goal, pool);
    labels communities =
        solve(graph, start_partition(*first_, posed, options, pool), options, climber, path);
    labels parts = connected_parts(graph, communities, pool);
    communities = rejoin_splinters(graph, posed.goal, communities, std::move(parts), pool);
    if (options.min_size > 1) communities = climber.grow_undersized(graph, std::move(communities));

    found.stopped = path.stopped();
    found.levels = nested_levels(
        number_by_size(place_members(*first_, posed, communities, pool)), first_->classes(),
        path.groups().first(options.keep_levels ? path.groups().size() : 0), pool);
    keep_initial_numbers(found.levels.back(), options);
    return found;
}

budget engine::stand_on(twin_classes classes, const cluster_options& options, clustering& found) {
    budget plan = plan_memory(graph_, classes, options, first_ ? first_->rows().stored_bytes() : 0);
    plan.row_bytes = std::min(plan.row_bytes, max_row_bytes_);
    if (first_ && first_->classes() == classes) return plan;

    stopwatch watch;
    // A quarter is left for the levels above, where a stored row saves the most work.
    first_.emplace(split_rows(graph_.shared_rows(), std::move(classes), options.stop),
                   plan.row_bytes / 4 * 3, workers(plan.threads, options.stop),
                   graph_.communicator());
    if (graph_.rows().stored() == nullptr) found.induce_seconds += watch.lap();
    return plan;
}

}  // namespace circlet::detail
