// Tallies are quick once most nodes are in a few heavy communities, and slow from singletons. So
// the search first clusters a sample of the nodes, and every other node joins the community of the
// sample that suits it best. Sampled nodes are weighted by the inverse of their chance, so that
// the sample's objective is an unbiased estimate of the whole's.
//
// A large level is sampled in steps. On the first that is cheap, several tiny samples are tried and
// the best result is kept, since which communities a sample shows is partly luck.

#include "cluster/sample_start.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "cluster/tallied_level.hpp"
#include "cluster/tally_kernel.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

// In the work of one sweep.
constexpr double cheap_work = 200'000;
constexpr double work_of_all_tries = 800'000;
constexpr double most_tries = 8;
/// A tiny sample has about this many pairs, so that each can be an arc, and at least so many nodes.
constexpr double tiny_pairs = 300'000;
constexpr double tiny_nodes = 600;
/// Such a sample is clustered at a higher resolution: the search can merge what it finds, but
/// hardly split it.
constexpr double tiny_sample_resolution = 1.4;
constexpr double least_sample_share = 1.0 / 16;

class no_arcs final : public row_maker {
public:
    wide_row read(index_type /*node*/) override { return {}; }
};

struct node_sample {
    /// Ascending.
    labels nodes;
    /// How many nodes like it each one stands for.
    std::vector<double> weights;
};

/// About `wanted` of the nodes that are in a large circle. A node's chance rises with its volume,
/// so that none that holds much of the graph is missed, and its weight makes up for that.
node_sample draw_sample(const level_graph& graph, double wanted, random_stream& random) {
    const circle_lists& lists = *graph.circles;
    double volume = 0.0;
    for (index_type node = 0; node < graph.node_count(); ++node)
        volume += lists.length(node) > 0 ? graph.volumes[node] : 0.0;
    const auto fixed_count =
        static_cast<double>(std::ranges::count_if(graph.fixed, std::identity()));
    node_sample sample;
    double drawn_volume = 0.0;
    for (index_type node = 0; node < graph.node_count(); ++node) {
        const double share =
            graph.volumes[node] / volume + (graph.is_fixed(node) ? 0.5 / fixed_count : 0.0);
        if (!(random.fraction() < wanted * share) || lists.length(node) == 0) continue;
        sample.nodes.push_back(node);
        sample.weights.push_back(1 / std::min(wanted * share, 1.0));
        drawn_volume += sample.weights.back() * graph.volumes[node];
    }
    for (double& weight : sample.weights)
        weight *= drawn_volume > volume ? volume / drawn_volume : 1.0;
    return sample;
}

template <class T>
buffer<T> values_at(const buffer<T>& values, const labels& sample) {
    buffer<T> picked(values.empty() ? 0 : sample.size());
    for (std::size_t nth = 0; nth < picked.size(); ++nth) picked[nth] = values[sample[nth]];
    return picked;
}

/// The weighted sample and its large circles, without the arcs of its rows.
level_graph sample_level(const level_graph& graph, const node_sample& sample, const workers& pool) {
    const circle_lists& all = *graph.circles;
    auto lists = std::make_shared<circle_lists>(circle_lists{all.factors, all.unit});
    lists->one_amount_each = all.one_amount_each;
    level_graph drawn{.circles = lists,
                      .volumes = values_at(graph.volumes, sample.nodes),
                      .sizes = values_at(graph.sizes, sample.nodes),
                      .fixed = values_at(graph.fixed, sample.nodes)};
    for (std::size_t nth = 0; nth < sample.nodes.size(); ++nth) {
        const circle_list own = all[sample.nodes[nth]];
        lists->circles.insert(lists->circles.end(), own.circles.begin(), own.circles.end());
        lists->starts.push_back(lists->circles.size());
        for (const amount each : std::span(own.amounts, all.one_amount_each ? 1 : own.size()))
            lists->amounts.push_back({each.terms * static_cast<float>(sample.weights[nth])});
        drawn.volumes[nth] *= sample.weights[nth];
    }
    drawn.rounded_volumes = round_volumes(drawn.volumes, pool);
    row_recipe recipe{
        [] { return std::make_unique<no_arcs>(); },
        blocks(sample.nodes.size(), [&](index_type node) { return lists->length(node); })};
    drawn.rows = std::make_shared<level_rows>(std::move(recipe), 0, pool, lone_process(),
                                              [](index_type, weight_sum) {});
    return drawn;
}

/// Whether each node is free, and alone in its community.
buffer<std::uint8_t> unplaced_nodes(const level_graph& graph, const labels& communities) {
    labels counts(communities.size(), 0);
    for (const index_type community : communities) ++counts[community];
    buffer<std::uint8_t> unplaced(communities.size());
    for (index_type node = 0; node < communities.size(); ++node)
        unplaced[node] = counts[communities[node]] == 1 && !graph.is_fixed(node) ? 1 : 0;
    return unplaced;
}

struct solved_sample {
    labels nodes;
    level_graph graph;
    labels communities{};
};

/// The community of the sample that each node would join, or `no_index`. A node whose row could
/// offer it more is left to find its small community by itself.
labels choose_communities(const level_graph& graph, const solved_sample& sample,
                          multilevel_search& search) {
    const workers& pool = search.pool();
    const tallies sums(sample.graph, sample.communities, pool);
    const std::uint64_t seed = search.random().next();
    labels chosen(graph.node_count());
    per_worker<tally_kernel> kernels(pool);
    graph.rows->for_each(pool, [&](index_type node, const arcs& row, unsigned worker) {
        tally_kernel& kernel =
            kernels.get(worker, [&] { return tally_kernel(sample.nodes.size()); });
        const double factor = search.objective().null_factor * graph.volumes[node];
        const scored_community best =
            kernel.find(sums, sample.communities, {(*graph.circles)[node], {}, factor, no_index},
                        random_stream(seed + node), [](index_type) { return true; });
        weight_sum row_weight = 0;
        for (std::size_t arc = 0; arc < row.targets.size(); ++arc) row_weight += row.weight(arc);
        chosen[node] = best.score > static_cast<double>(row_weight) ? best.community : no_index;
    });
    graph.rows->cuts().complete(std::span(chosen), graph.rows->ranks());
    return chosen;
}

labels place_nodes(const level_graph& graph, labels start, const solved_sample& sample,
                   multilevel_search& search) {
    buffer<std::uint8_t> unplaced = unplaced_nodes(graph, start);
    // Each community of the sample grows around one of its nodes: a fixed one, if it has any.
    labels anchors(sample.nodes.size(), no_index);
    for (std::size_t nth = 0; nth < sample.nodes.size(); ++nth) {
        index_type& anchor = anchors[sample.communities[nth]];
        if (anchor == no_index || graph.is_fixed(sample.nodes[nth])) anchor = sample.nodes[nth];
    }
    for (const index_type anchor : anchors) {
        if (anchor != no_index) unplaced[anchor] = 0;
    }

    const labels chosen = choose_communities(graph, sample, search);
    buffer<index_type> sizes = sum_by_group(graph.sizes, start, start.size(), search.pool());
    for (index_type node = 0; node < start.size(); ++node) {
        if (unplaced[node] == 0 || chosen[node] == no_index) continue;
        const index_type community = start[anchors[chosen[node]]];
        if (!sizes.empty()) {
            if (std::size_t{sizes[community]} + graph.sizes[node] > search.objective().max_size)
                continue;
            sizes[community] += graph.sizes[node];
        }
        start[node] = community;
    }
    return start;
}

/// Whether a few communities hold nearly all the volume.
bool are_few(const level_graph& graph, const labels& communities) {
    constexpr std::ptrdiff_t few = 32;
    buffer<double> volumes =
        sum_by_group(graph.volumes, communities, communities.size(), lone_worker());
    if (std::ssize(volumes) <= few) return true;
    std::partial_sort(volumes.begin(), volumes.begin() + few, volumes.end(), std::greater());
    return std::accumulate(volumes.begin(), volumes.begin() + few, 0.0) >
           9 * std::accumulate(volumes.begin() + few, volumes.end(), 0.0);
}

labels start_from(const level_graph& graph, const labels& start, double sample_size, bool is_tiny,
                  multilevel_search& search) {
    const node_sample drawn = draw_sample(graph, sample_size, search.random());
    const labels& nodes = drawn.nodes;
    if (nodes.empty()) return start;
    solved_sample sample{nodes, sample_level(graph, drawn, search.pool())};

    problem smaller{sample.graph, search.objective()};
    if (is_tiny) smaller.objective.null_factor *= tiny_sample_resolution;
    if (std::size_t& max_size = smaller.objective.max_size; max_size != no_index)
        max_size = max_size * nodes.size() / graph.node_count() + 1;
    multilevel_search inner = search.for_problem(smaller);
    inner.list_arcs_if_few(smaller.graph);

    labels communities = values_at(start, nodes);
    renumber(communities);
    if (!is_tiny) communities = start_from_sample(smaller.graph, std::move(communities), inner);
    sample.communities = inner.move_only(smaller.graph, std::move(communities));
    // Two of many communities can seem linked in a sample by luck, so their mergers wait for the
    // whole graph, unless they are mere fragments.
    if (8 * renumber(sample.communities) > nodes.size() ||
        are_few(smaller.graph, sample.communities)) {
        pass_state unwatched{algorithm::louvain};
        sample.communities = inner.pass(smaller.graph, std::move(sample.communities), unwatched);
    }
    return place_nodes(graph, start, sample, search);
}

bool is_mostly_unplaced(const level_graph& graph, const labels& start) {
    const buffer<std::uint8_t> unplaced = unplaced_nodes(graph, start);
    std::size_t entries = 0;
    for (std::size_t node = 0; node < start.size(); ++node)
        entries += unplaced[node] * graph.circles->length(node);
    return 2 * entries > graph.circles->circles.size();
}

}  // namespace

labels start_from_sample(const level_graph& graph, labels start, multilevel_search& search,
                         bool try_several) {
    if (!graph.circles || !is_mostly_unplaced(graph, start)) return start;
    const auto node_count = static_cast<double>(graph.node_count());
    const auto entries = static_cast<double>(graph.circles->circles.size());
    const double pairs = count_pairs(*graph.circles);
    const double tiny_size = std::max(node_count * std::sqrt(tiny_pairs / pairs), tiny_nodes);
    // No smaller than a sample that can have rows, which find many communities best.
    const double share = std::max({cheap_work / (entries + 8 * node_count), least_sample_share,
                                   std::min(0.75 * few_pairs_per_entry * entries / pairs, 0.5)});
    if (share < 2.0 / 3 && share * node_count > 2 * tiny_size)
        return start_from(graph, start, share * node_count, false, search);

    const int tries = static_cast<int>(
        std::min(work_of_all_tries / static_cast<double>(graph.work()), most_tries));
    if (tries < 2 || !try_several) return start_from(graph, start, tiny_size, true, search);
    labels best;
    double best_quality = 0.0;
    for (int attempt = 0; attempt < tries; ++attempt) {
        labels found = search.move_only(graph, start_from(graph, start, tiny_size, true, search));
        // Among many communities, luck evens out.
        if (attempt == 0 && !are_few(graph, found)) return found;
        pass_state unwatched{algorithm::louvain};
        found = search.pass(graph, std::move(found), unwatched);
        const double quality = search.quality(graph, found);
        if (attempt > 0 && quality <= best_quality) continue;
        best = std::move(found);
        best_quality = quality;
    }
    return best;
}

}  // namespace circlet::detail
