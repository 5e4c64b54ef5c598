#include <circlet/find_communities.hpp>

#include <algorithm>
#include <utility>

#include <circlet/memory_limit.hpp>

#include "cluster/engine.hpp"
#include "study/community_count.hpp"
#include "study/measure_result.hpp"
#include "support/grouping.hpp"
#include "support/stopwatch.hpp"

namespace circlet {

std::size_t cluster_result::alone() const {
    partition placed = communities();
    std::erase(placed, no_index);
    detail::renumber(placed);
    return std::ranges::count(community_sizes(placed), 1U);
}

cluster_result find_communities(const network& graph, const cluster_options& options,
                                const event_handlers& handlers) {
    const memory_limit limit(options.max_memory);
    detail::stopwatch watch;
    detail::clustering found = options.communities == 0
                                   ? detail::engine(graph).run(options, handlers)
                                   : detail::cluster_to_count(graph, options, handlers);
    cluster_result result;
    result.seconds.induce = found.induce_seconds;
    result.seconds.cluster = watch.lap() - found.induce_seconds;
    result.levels = std::move(found.levels);
    result.stopped = found.stopped;

    const measures measured = detail::measure_result(graph, result.communities(), options);
    result.modularity = measured.modularity;
    result.edge_count = measured.edge_count;
    result.isolated = measured.isolated;
    result.margins = measured.margins;

    partition gapless = result.communities();
    result.community_count = detail::renumber(gapless);
    const std::vector<std::size_t> sizes = community_sizes(gapless);
    result.undersized = static_cast<std::size_t>(std::count_if(
        sizes.begin(), sizes.end(), [&](std::size_t size) { return size < options.min_size; }));
    result.seconds.score = watch.lap();
    if (handlers.advance && !result.stopped) handlers.advance({1.0});
    return result;
}

}  // namespace circlet
