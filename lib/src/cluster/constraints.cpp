#include "cluster/constraints.hpp"

#include <fmt/core.h>

#include <string_view>
#include <vector>

#include <circlet/error.hpp>

#include "support/checks.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

void check_length(std::string_view name, std::size_t length, std::size_t member_count) {
    if (length == 0 || length == member_count) return;
    throw option_error(
        fmt::format("{} has {} values, but there are {} members", name, length, member_count));
}

}  // namespace

void check_options(const cluster_options& options, std::size_t member_count) {
    require_non_negative("resolution", options.resolution);
    check_length("the start partition", options.initial.size(), member_count);
    check_length("the list of fixed members", options.fixed.size(), member_count);
    check_length("the list of vertex weights", options.vertex_weights.size(), member_count);
    for (const double weight : options.vertex_weights)
        require_non_negative("a vertex weight", weight);
    if (options.max_size != 0 && options.min_size > options.max_size) {
        throw option_error(fmt::format("the minimum size, {}, is above the maximum size, {}",
                                       options.min_size, options.max_size));
    }
    for (std::size_t member = 0; member < options.fixed.size(); ++member) {
        if (!options.fixed[member]) continue;
        if (!options.initial.empty() && options.initial[member] != no_index) continue;
        throw option_error(
            fmt::format("member {} is fixed, but the start partition does not place it", member));
    }
}

void check_objective(const cluster_options& options, const row_source& rows) {
    const compact_graph* const graph = rows.stored();
    if (options.objective == objective::bipartite && (graph == nullptr || !graph->is_two_mode())) {
        throw option_error(
            "the bipartite objective needs two_mode_communities, or a directed graph in which no "
            "vertex has arcs both in and out");
    }
    if (options.objective == objective::constant_potts || options.vertex_weights.empty()) return;
    if (graph != nullptr && graph->is_directed()) {
        throw option_error(
            "directed and bipartite modularity weigh a vertex by its arcs, so they take no vertex "
            "weights");
    }
}

void evict_overflow(const problem& base, labels& communities) {
    const level_graph& graph = base.graph;
    std::vector<std::size_t> sizes(graph.node_count(), 0);
    for (index_type node = 0; node < sizes.size(); ++node) {
        if (graph.is_fixed(node)) sizes[communities[node]] += graph.sizes[node];
    }
    for (index_type node = 0; node < sizes.size(); ++node) {
        if (graph.is_fixed(node)) continue;
        std::size_t& size = sizes[communities[node]];
        if (size + graph.sizes[node] <= base.objective.max_size) {
            size += graph.sizes[node];
        } else {
            communities[node] = no_index;
        }
    }
    renumber(communities);
}

}  // namespace circlet::detail
