#include "cluster/initial_numbers.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <circlet/error.hpp>

#include "cluster/level_graph.hpp"
#include "support/accumulator.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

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
