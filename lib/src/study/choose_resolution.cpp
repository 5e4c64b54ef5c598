#include <circlet/choose_resolution.hpp>

#include <array>
#include <utility>

#include <circlet/consensus.hpp>
#include <circlet/memory_limit.hpp>

#include "cluster/constraints.hpp"
#include "study/resolution_search.hpp"
#include "study/two_mode_search.hpp"
#include "support/stopwatch.hpp"

namespace circlet {
namespace {

/// The result is a consensus, which varies less than the best of as many runs.
constexpr std::size_t final_runs = 8;

/// `handlers` for a step that takes up half of the whole, from the share `start` on.
event_handlers for_half(event_handlers handlers, double start) {
    if (!handlers.advance) return handlers;
    handlers.advance = [whole = std::move(handlers.advance), start](const progress_event& step) {
        return whole({start + step.share_done / 2});
    };
    return handlers;
}

/// `evidence` is a network or an `evidence`. The choice has no result yet.
template <class Evidence>
resolution_choice search_on(const Evidence& evidence, cluster_options options,
                            const event_handlers& handlers) {
    detail::check_resolution_search(options);
    detail::stopwatch watch;
    options.algorithm = algorithm::leiden;
    detail::cross_validation folds(evidence, options);
    resolution_choice choice =
        search_resolution(folds, folds.run(options.resolution), for_half(handlers, 0)).choice;
    choice.result.seconds.cluster = watch.lap();
    return choice;
}

cluster_result final_result(const network& graph, cluster_options options,
                            const resolution_choice& choice, const event_handlers& handlers) {
    options.algorithm = algorithm::leiden;
    options.resolution = choice.resolution;
    const bool stopped = choice.result.stopped;
    if (stopped) options.effort = effort::fast;
    const event_handlers rest = stopped ? event_handlers() : for_half(handlers, 0.5);
    cluster_result result = options.effort == effort::best || stopped
                                ? find_communities(graph, options, rest)
                                : find_consensus(graph, options, final_runs, rest).result;
    result.stopped |= stopped;
    result.seconds.cluster += choice.result.seconds.cluster;
    return result;
}

void take_result(resolution_choice& choice, cluster_result result) {
    for (resolution_step& step : choice.path) {
        if (step.resolution == choice.resolution) step.communities = result.community_count;
    }
    choice.result = std::move(result);
}

}  // namespace

void detail::cluster_at_choice(resolution_choice& choice, const evidence& given,
                               const cluster_options& options, const event_handlers& handlers) {
    const run_limits limits = limits_of(options);
    if (options.objective != objective::bipartite) {
        return take_result(choice, final_result(kept_if_small(given.induce(limits), options),
                                                options, choice, handlers));
    }
    const circle_set& circles = *given.circles();
    const compact_graph graph =
        two_mode_graph(circles, with_limits(given.circle_weighing(), limits));
    cluster_result result = final_result(graph, for_both_modes(options, circles), choice, handlers);
    separate_modes(result, circles, graph, options);
    take_result(choice, std::move(result));
}

resolution_choice choose_resolution(const network& graph, const cluster_options& options,
                                    const event_handlers& handlers) {
    const memory_limit limit(options.max_memory);
    const network kept = detail::kept_if_small(graph, options);
    resolution_choice choice = search_on(kept, options, handlers);
    take_result(choice, final_result(kept, options, choice, handlers));
    return choice;
}

resolution_choice choose_resolution(const evidence& given, const cluster_options& options,
                                    const event_handlers& handlers) {
    const memory_limit limit(options.max_memory);
    detail::check_options(options, given.members().size());
    const bool is_two_mode = options.objective == objective::bipartite;
    if (given.ties() != nullptr || (is_two_mode && given.circles() == nullptr)) {
        const network graph = given.induce(limits_of(options));
        if (is_two_mode || !detail::has_giant_circles(graph))
            return choose_resolution(graph, options, handlers);
    }
    resolution_choice choice = search_on(given, options, handlers);
    detail::cluster_at_choice(choice, given, options, handlers);
    return choice;
}

std::string_view to_string(resolution_outcome outcome) noexcept {
    constexpr std::array<std::string_view, 4> names = {"settled", "held_back", "unsettled",
                                                       "unsupported"};
    return names[static_cast<std::size_t>(outcome)];
}

}  // namespace circlet
