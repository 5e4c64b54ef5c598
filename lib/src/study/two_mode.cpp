#include <circlet/two_mode.hpp>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "cluster/constraints.hpp"
#include "cluster/initial_numbers.hpp"
#include "induce/circle_index.hpp"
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

/// Moves the circles out of a result whose levels hold the members and then the circles.
void keep_members(cluster_result& found, std::size_t member_count, const cluster_options& options) {
    partition both = found.communities();
    for (partition& level : found.levels)
        level = number_by_size(std::span(level).first(member_count));
    // Levels that differed only in their circles.
    found.levels.erase(std::unique(found.levels.begin(), found.levels.end()), found.levels.end());

    const std::vector<std::size_t> sizes = community_sizes(found.communities());
    found.community_count = sizes.size();
    found.undersized =
        std::ranges::count_if(sizes, [&](std::size_t size) { return size < options.min_size; });
    detail::keep_initial_numbers(found.levels.back(), options);
    found.circle_communities = number_circles(std::move(both), found.communities());
}

void refuse_pair_weights(const induce_options& options) {
    if (options.theta != 0 || options.weight != circle_weight::jaccard || options.similarity) {
        throw option_error(detail::compose(
            "{} weighs no pairs of members, so it takes no {}, {} or similarity",
            setting{"objective", "bipartite"}, setting{"theta"}, setting{"weight"}));
    }
}

/// A two-mode graph with one vertex for each class of twins. That loses nothing: no term joins two
/// members, so whichever community is best for one twin is best for all.
class twin_two_mode {
public:
    twin_two_mode(const circle_set& circles, std::size_t max_circle_size, const run_limits& limits)
        : index_(circles, max_circle_size, detail::workers(limits)) {}

    /// The merged arcs have weights, and each costs more than a plain one.
    [[nodiscard]] bool pays() const noexcept {
        return 3 * classes().count() < 2 * classes().member_count();
    }

    /// The levels hold the members and then the circles.
    [[nodiscard]] cluster_result cluster(const cluster_options& options,
                                         event_handlers handlers) const {
        if (handlers.start_level) handlers.start_level = by_member(std::move(handlers.start_level));
        if (handlers.finish_level)
            handlers.finish_level = by_member(std::move(handlers.finish_level));
        cluster_result found = find_communities(graph(limits_of(options)), options, handlers);
        for (partition& level : found.levels) level = expand(part_unjoined(std::move(level)));

        found.edge_count = 0;
        found.isolated = 0;
        for (index_type twins = 0; twins < classes().count(); ++twins) {
            found.edge_count += classes().size_of(twins) * index_.circles_of(twins).size();
            if (index_.circles_of(twins).empty()) found.isolated += classes().size_of(twins);
        }
        return found;
    }

private:
    [[nodiscard]] const detail::twin_classes& classes() const noexcept { return index_.classes(); }

    [[nodiscard]] compact_graph graph(const run_limits& limits) const {
        const auto first_circle = static_cast<index_type>(classes().count());
        detail::buffer<edge_ends> arcs;
        detail::buffer<double> weights;
        for (index_type twins = 0; twins < first_circle; ++twins) {
            index_.for_each_circle_of(twins, [&](index_type circle, double strength) {
                arcs.push_back({twins, first_circle + circle});
                weights.push_back(strength * classes().size_of(twins));
            });
        }
        return compact_graph::directed(first_circle + index_.circle_count(), arcs, weights,
                                       repeats::sum, limits);
    }

    /// Only a circle joins twins, so those in a community with none are each alone.
    [[nodiscard]] partition part_unjoined(partition labels) const {
        std::vector<bool> has_circle(labels.size(), false);
        for (const index_type label : std::span(labels).subspan(classes().count()))
            has_circle[label] = true;
        for (index_type& label : labels) label = has_circle[label] ? label : no_index;
        return labels;
    }

    /// From values by class and circle to values by member and circle.
    [[nodiscard]] partition expand(std::span<const index_type> values) const {
        partition expanded(classes().member_count());
        for (index_type member = 0; member < expanded.size(); ++member) {
            expanded[member] = values[classes().class_of(member)];
        }
        values = values.subspan(classes().count());
        expanded.insert(expanded.end(), values.begin(), values.end());
        return expanded;
    }

    template <class Result>
    [[nodiscard]] std::function<Result(const level_event&)> by_member(
        std::function<Result(const level_event&)> handler) const {
        return [this, handler = std::move(handler)](level_event level) {
            const partition nodes = expand(level.nodes);
            level.nodes = nodes;
            return handler(level);
        };
    }

    detail::circle_index index_;
};

bool tells_twins_apart(const cluster_options& options) {
    return !options.initial.empty() || options.min_size > 1 || options.max_size != 0 ||
           options.communities != 0;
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
    keep_members(found, circles.member_count(), options);
    found.isolated = std::ranges::count(graph.imbalances().first(circles.member_count()), 0.0);
}

compact_graph two_mode_graph(const circle_set& circles, const induce_options& options) {
    refuse_pair_weights(options);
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
    refuse_pair_weights(inducing);
    const memory_limit limit(options.max_memory);
    detail::stopwatch watch;
    if (!tells_twins_apart(options)) {
        if (const twin_two_mode merged(circles, inducing.max_circle_size, limits_of(options));
            merged.pays()) {
            cluster_result found = merged.cluster(both, handlers);
            keep_members(found, circles.member_count(), options);
            found.seconds.induce = watch.lap() - found.seconds.cluster - found.seconds.score;
            return found;
        }
    }
    const compact_graph graph = two_mode_graph(circles, with_limits(inducing, limits_of(options)));
    const double seconds = watch.lap();
    cluster_result found = find_communities(graph, both, handlers);
    found.seconds.induce += seconds;
    detail::separate_modes(found, circles, graph, options);
    return found;
}

}  // namespace circlet
