#include <circlet/two_mode.hpp>

#include <algorithm>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "cluster/constraints.hpp"
#include "cluster/initial_numbers.hpp"
#include "study/two_mode_search.hpp"
#include "support/accumulator.hpp"
#include "support/compose.hpp"
#include "support/grouping.hpp"
#include "support/stopwatch.hpp"

namespace circlet {
namespace {

/// The label of `initial` that holds most of each circle's strength, or `no_index`.
partition start_of_circles(const circle_set& circles, const partition& initial) {
    partition gapless = initial;
    partition label_of(detail::renumber(gapless));
    for (std::size_t member = 0; member < initial.size(); ++member) {
        label_of[gapless[member]] = initial[member];
    }
    partition start(circles.circle_count(), no_index);
    detail::accumulator<double> votes(label_of.size());
    for (std::size_t circle = 0; circle < start.size(); ++circle) {
        const std::span<const index_type> members = circles.members_of(circle);
        const std::span<const double> strengths = circles.strengths_of(circle);
        for (std::size_t nth = 0; nth < members.size(); ++nth) {
            if (initial[members[nth]] == no_index) continue;
            votes.add(gapless[members[nth]], strengths.empty() ? 1.0 : strengths[nth]);
        }
        double most = 0.0;
        votes.drain([&](index_type community, double strength) {
            if (strength > most) start[circle] = label_of[community];
            most = std::max(most, strength);
        });
    }
    return start;
}

/// The circles' part of `both`, in the numbers that its members have in `members`.
partition number_circles(partition both, const partition& members) {
    partition numbers(detail::renumber(both), no_index);
    index_type unused = 0;
    for (std::size_t member = 0; member < members.size(); ++member) {
        numbers[both[member]] = members[member];
        unused = std::max(unused, members[member] + 1);
    }
    partition circles;
    for (const index_type community : std::span(both).subspan(members.size())) {
        if (numbers[community] == no_index) numbers[community] = unused++;
        circles.push_back(numbers[community]);
    }
    return circles;
}

}  // namespace

cluster_options detail::for_both_modes(cluster_options options, const circle_set& circles) {
    check_options(options, circles.member_count());
    const std::size_t vertex_count = circles.member_count() + circles.circle_count();
    options.objective = objective::bipartite;
    if (!options.vertex_weights.empty()) {
        throw option_error(
            "the bipartite objective weighs a member by their circles, so it takes no vertex "
            "weights");
    }
    if (!options.fixed.empty()) options.fixed.resize(vertex_count, false);
    if (options.initial.empty()) return options;
    const partition start = start_of_circles(circles, options.initial);
    options.initial.insert(options.initial.end(), start.begin(), start.end());
    return options;
}

void detail::separate_modes(cluster_result& found, const circle_set& circles,
                            const compact_graph& graph, const cluster_options& options) {
    const std::size_t member_count = circles.member_count();
    partition both = found.communities();
    for (partition& level : found.levels)
        level = number_by_size(std::span(level).first(member_count));
    // Levels that differed only in their circles.
    found.levels.erase(std::unique(found.levels.begin(), found.levels.end()), found.levels.end());

    const std::vector<std::size_t> sizes = community_sizes(found.communities());
    found.community_count = sizes.size();
    found.undersized =
        std::ranges::count_if(sizes, [&](std::size_t size) { return size < options.min_size; });
    found.isolated = std::ranges::count(graph.imbalances().first(member_count), 0.0);
    keep_initial_numbers(found.levels.back(), options);
    found.circle_communities = number_circles(std::move(both), found.communities());
}

compact_graph two_mode_graph(const circle_set& circles, const induce_options& options) {
    if (options.theta != 0 || options.weight != circle_weight::jaccard || options.similarity) {
        throw option_error(detail::compose(
            "{} weighs no pairs of members, so it takes no {}, {} or similarity",
            setting{"objective", "bipartite"}, setting{"theta"}, setting{"weight"}));
    }
    const memory_limit limit(options.max_memory);
    detail::buffer<edge_ends> arcs;
    detail::buffer<double> strengths;
    arcs.reserve(circles.membership_count());
    strengths.reserve(circles.has_strengths() ? circles.membership_count() : 0);
    for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
        const std::span<const index_type> members = circles.members_of(circle);
        if (options.max_circle_size != 0 && members.size() > options.max_circle_size) continue;
        const auto vertex = static_cast<index_type>(circles.member_count() + circle);
        for (const index_type member : members) arcs.push_back({member, vertex});
        const std::span<const double> own = circles.strengths_of(circle);
        strengths.insert(strengths.end(), own.begin(), own.end());
    }
    return compact_graph::directed(circles.member_count() + circles.circle_count(), arcs, strengths,
                                   repeats::sum, limits_of(options));
}

cluster_result two_mode_communities(const circle_set& circles, const cluster_options& options,
                                    const induce_options& inducing,
                                    const event_handlers& handlers) {
    const cluster_options both = detail::for_both_modes(options, circles);
    detail::stopwatch watch;
    const compact_graph graph = two_mode_graph(circles, with_limits(inducing, limits_of(options)));
    const double seconds = watch.lap();
    cluster_result found = find_communities(graph, both, handlers);
    found.seconds.induce += seconds;
    detail::separate_modes(found, circles, graph, options);
    return found;
}

}  // namespace circlet
