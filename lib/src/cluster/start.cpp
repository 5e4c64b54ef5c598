#include "cluster/start.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <tuple>
#include <vector>

#include <circlet/error.hpp>

#include "cluster/connect.hpp"
#include "support/accumulator.hpp"
#include "support/checks.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

void check_length(std::string_view name, std::size_t length, std::size_t member_count) {
    if (length == 0 || length == member_count) return;
    throw option_error(
        fmt::format("{} has {} values, but there are {} members", name, length, member_count));
}

/// Leaves alone the nodes that do not fit in their community. Fixed ones always do.
void evict_overflow(const ground::problem& posed, labels& communities) {
    const level_graph& graph = posed.graph;
    std::vector<std::size_t> sizes(graph.node_count(), 0);
    for (index_type node = 0; node < sizes.size(); ++node) {
        if (graph.is_fixed(node)) sizes[communities[node]] += graph.sizes[node];
    }
    for (index_type node = 0; node < sizes.size(); ++node) {
        if (graph.is_fixed(node)) continue;
        std::size_t& size = sizes[communities[node]];
        if (size + graph.sizes[node] <= posed.goal.max_size) {
            size += graph.sizes[node];
        } else {
            communities[node] = no_index;
        }
    }
    renumber(communities);
}

struct overlap {
    std::uint64_t weight;
    index_type community;
    /// The old community, numbered with no gaps.
    index_type old;
};

/// Greatest first. A fixed member outweighs all who are free.
std::vector<overlap> overlaps(const grouping& members, const labels& old, std::size_t old_count,
                              const cluster_options& options) {
    std::vector<overlap> found;
    accumulator<std::uint64_t> weights(old_count);
    for (index_type community = 0; community < members.size(); ++community) {
        for (const index_type member : members[community]) {
            if (options.initial[member] == no_index) continue;
            const bool fixed = !options.fixed.empty() && options.fixed[member];
            weights.add(old[member], fixed ? no_index : 1);
        }
        weights.drain([&](index_type other, std::uint64_t weight) {
            found.push_back({weight, community, other});
        });
    }
    std::stable_sort(found.begin(), found.end(), [](const overlap& left, const overlap& right) {
        return left.weight > right.weight;
    });
    return found;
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

labels start_partition(const ground& first, const ground::problem& posed,
                       const cluster_options& options, const workers& pool) {
    labels communities = singletons(posed.graph.node_count());
    if (options.initial.empty()) return communities;
    for (index_type& node : communities) node = options.initial[first.classes().member_of(node)];
    renumber(communities);
    if (options.max_size != 0) evict_overflow(posed, communities);
    return connected_parts(posed.graph, communities, pool);
}

void keep_initial_numbers(partition& communities, const cluster_options& options) {
    if (options.initial.empty()) return;
    labels old(options.initial.begin(), options.initial.end());
    labels old_numbers(renumber(old));
    index_type unused = 0;
    for (std::size_t member = 0; member < old.size(); ++member) {
        old_numbers[old[member]] = options.initial[member];
        unused = std::max(unused, options.initial[member] + 1);
    }

    const grouping members(communities,
                           *std::max_element(communities.begin(), communities.end()) + 1);
    labels numbers(members.size(), no_index);
    for (const overlap& each : overlaps(members, old, old_numbers.size(), options)) {
        if (numbers[each.community] != no_index) continue;
        numbers[each.community] = std::exchange(old_numbers[each.old], no_index);
    }
    for (index_type& number : numbers) {
        if (number != no_index) continue;
        if (unused == no_index)
            throw limit_error("the start partition leaves no numbers for new communities");
        number = unused++;
    }
    for (index_type& community : communities) community = numbers[community];
}

}  // namespace circlet::detail
