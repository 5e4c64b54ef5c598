#include <circlet/compare.hpp>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include <circlet/compact_graph.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/louvain_communities.hpp>
#include <circlet/memory_limit.hpp>
#include <circlet/modularity.hpp>

#include "model/row_source.hpp"
#include "study/original_graph.hpp"

namespace circlet {
namespace {

/// The subgraph on the members that the induced graph also has, and the size of the whole graph.
struct covered_part {
    compact_graph ties;
    std::vector<bool> has_tie;
    graph_size whole;
};

covered_part cut_out_covered(const network& original, std::size_t covered_count,
                             const run_limits& limits) {
    const auto rows =
        detail::split_rows(original.shared_rows(), detail::twin_classes(original.member_count()));
    const std::unique_ptr<detail::row_reader> reader = rows->reader();
    std::vector<bool> has_tie(covered_count);
    graph_size whole;
    std::vector<edge_ends> edges;
    std::vector<double> weights;
    const auto add = [&](edge_ends ends, double weight) {
        edges.push_back(ends);
        weights.push_back(weight);
    };
    for (index_type member = 0; member < original.member_count(); ++member) {
        const detail::class_row row = reader->read(member);
        whole.members += row.size() > 0 ? 1 : 0;
        whole.edges += row.size();
        if (member >= covered_count) continue;
        has_tie[member] = row.size() > 0;
        if (original.is_directed()) continue;
        if (const double loop = rows->loop_weight(member); loop > 0) add({member, member}, loop);
        for (std::size_t arc = 0; arc < row.size(); ++arc) {
            if (row.targets[arc] < member) add({member, row.targets[arc]}, row.weight(arc));
        }
    }
    whole.edges /= 2;
    if (!original.is_directed())
        return {{covered_count, edges, weights, repeats::sum, limits}, std::move(has_tie), whole};
    original.rows().stored()->for_each_edge([&](edge_ends arc, double weight) {
        if (std::max(arc.source, arc.target) < covered_count) add(arc, weight);
    });
    return {compact_graph::directed(covered_count, edges, weights, repeats::sum, limits),
            std::move(has_tie), whole};
}

cluster_result find_baseline(const network& original, const cluster_options& options) {
    const compact_graph* const ties = original.rows().stored();
    if (ties == nullptr) return find_communities(original, options);
    partition labels(ties->vertex_count());
    return louvain_communities(*ties, labels.data(), options);
}

/// `modularity_on`, through the Boost.Graph algorithm where there is a graph to give it.
double score_found(const cluster_result& found, const network& graph,
                   const cluster_options& options) {
    const compact_graph* const ties = graph.rows().stored();
    if (ties == nullptr) return detail::modularity_on(graph, found.communities(), options);
    partition labels = found.communities();
    labels.resize(ties->vertex_count(), no_index);
    return modularity(*ties, labels.data(), detail::measured_resolution(options),
                      limits_of(options));
}

}  // namespace

compared_partition detail::score_on_both(const network& induced, const network& original,
                                         partition communities, const cluster_options& options) {
    const covered_part covered =
        cut_out_covered(original, induced.member_count(), limits_of(options));
    const measures on_induced = measure_on(induced, communities, options);
    compared_partition scored{.communities = {},
                              .community_count = community_sizes(communities).size(),
                              .on_induced = on_induced.modularity,
                              .on_original = modularity_on(original, communities, options),
                              .on_covered = modularity_on(covered.ties, communities, options),
                              .induced_margin = on_induced.margins.modularity};
    scored.communities = std::move(communities);
    return scored;
}

comparison compare(const network& induced, const network& original,
                   const cluster_options& options) {
    const memory_limit limit(options.max_memory);
    detail::check_original(induced.member_count(), original);
    cluster_options final_level = options;
    final_level.keep_levels = false;
    const cluster_result circles = find_communities(induced, final_level);
    const cluster_result baseline = find_baseline(original, final_level);
    const covered_part covered =
        cut_out_covered(original, induced.member_count(), limits_of(options));
    const auto score = [&](const cluster_result& found, const network& graph) {
        return score_found(found, graph, options);
    };

    // Someone with no tie is alone in the baseline whatever the method, and would only add noise.
    partition with_ties = circles.communities();
    for (std::size_t member = 0; member < with_ties.size(); ++member) {
        if (!covered.has_tie[member]) with_ties[member] = no_index;
    }
    const agreement alike = measure_agreement(with_ties, baseline.communities());
    const std::size_t without_tie = original.member_count() - covered.whole.members;
    const measures of_baseline = detail::measure_on(induced, baseline.communities(), options);

    return {.circles = {.communities = circles.communities(),
                        .community_count = circles.community_count,
                        .on_induced = circles.modularity,
                        .on_original = score(circles, original),
                        .on_covered = score(circles, covered.ties),
                        .induced_margin = circles.margins.modularity},
            .baseline = {.communities = baseline.communities(),
                         .community_count = baseline.community_count - without_tie,
                         .on_induced = of_baseline.modularity,
                         .on_original = baseline.modularity,
                         .on_covered = score(baseline, covered.ties),
                         .induced_margin = of_baseline.margins.modularity},
            .induced = {induced.member_count(), circles.edge_count, circles.margins.edge_count},
            .isolated = circles.isolated,
            .original = covered.whole,
            .covered = {alike.members, covered.ties.targets().size() / 2},
            .agreement = alike};
}

}  // namespace circlet
