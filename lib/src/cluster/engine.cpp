#include "cluster/engine.hpp"

#include <algorithm>
#include <utility>

#include "cluster/connectivity.hpp"
#include "cluster/constraints.hpp"
#include "cluster/disconnected_parts.hpp"
#include "cluster/hierarchy.hpp"
#include "cluster/initial_numbers.hpp"
#include "cluster/multilevel.hpp"
#include "cluster/recombine.hpp"
#include "cluster/sample_start.hpp"
#include "cluster/start_partition.hpp"
#include "cluster/twins.hpp"
#include "support/stopwatch.hpp"

namespace circlet::detail {
namespace {

labels maximise(const level_graph& graph, const labels& start, effort level,
                multilevel_search& search, pass_state& state) {
    labels communities =
        search.repeat_passes(graph, start_from_sample(graph, start, search), state);
    if (level == effort::fast || state.events.stopped()) return communities;
    communities = recombine(graph, start, std::move(communities), search, state.events);
    // One more pass shows the visitor the result, and gives it a hierarchy.
    state.method = algorithm::leiden;
    return search.pass(graph, std::move(communities), state);
}

/// Gives the search's result the properties that are promised of it.
labels finish(const problem& base, const labels& found, multilevel_search& search,
              const pass_state& state, const workers& pool) {
    labels communities = connected_parts(base.graph, found, pool);
    // Polishing may have made a merger gainful. Louvain looks only where one is most likely.
    communities =
        state.method == algorithm::leiden && !state.events.stopped()
            ? search.merge_communities(base.graph, std::move(communities), merger::gainful)
            : merge_disconnected_parts(base, found, std::move(communities), pool);
    if (base.objective.min_size <= 1) return communities;
    return search.merge_communities(base.graph, std::move(communities), merger::undersized);
}

}  // namespace

clustering engine::run(const cluster_options& options, const event_handlers& handlers) {
    check_options(options, graph_.member_count());
    check_objective(options, graph_.rows());
    clustering found;
    budget plan =
        build_base_level(part_by_options(graph_.rows().classes(), options), options, found);
    const auto make_pool = [&] {
        const bool is_large = is_worth_threads(base_level_->rows().cuts().total_work());
        return workers(is_large ? plan.threads : 1, options.stop);
    };
    problem base = base_level_->problem_for(options, make_pool());
    if (twin_classes pieces = part_repelling(*base_level_, base);
        pieces.count() != base.graph.node_count()) {
        base = {};
        plan = build_base_level(std::move(pieces), options, found);
        base = base_level_->problem_for(options, make_pool());
    }

    const twin_classes& classes = base_level_->classes();
    const workers pool = make_pool();
    level_budget memory(plan.row_bytes, base.graph.node_count(), options.max_memory);
    memory.spend(base.graph.rows->stored_bytes());
    multilevel_search search(base, options.effort, memory, pool, options.seed);
    pass_state state{options.algorithm, {handlers, classes, base.objective, pool}};

    const labels start = start_partition(classes, base, options, pool);
    const labels communities = finish(
        base, maximise(base.graph, start, options.effort, search, state), search, state, pool);

    const std::span<const labels> groups = state.levels.groups();
    found.stopped = state.events.stopped();
    found.levels =
        nested_levels(number_by_size(place_members(*base_level_, base, communities, pool)), classes,
                      groups.first(options.keep_levels ? groups.size() : 0), pool);
    keep_initial_numbers(found.levels.back(), options);
    return found;
}

budget engine::build_base_level(twin_classes classes, const cluster_options& options,
                                clustering& found) {
    budget plan =
        plan_memory(graph_, classes, options, base_level_ ? base_level_->rows().stored_bytes() : 0);
    plan.row_bytes = std::min(plan.row_bytes, max_row_bytes_);
    if (base_level_ && base_level_->classes() == classes) return plan;

    stopwatch watch;
    // A quarter is left for the levels above, where a stored row saves the most work.
    base_level_.emplace(split_rows(graph_.shared_rows(), std::move(classes), options.stop),
                        plan.row_bytes / 4 * 3, workers(plan.threads, options.stop),
                        graph_.communicator());
    if (graph_.rows().stored() == nullptr) found.induce_seconds += watch.lap();
    return plan;
}

}  // namespace circlet::detail
