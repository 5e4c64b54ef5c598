#pragma once

// The gain kernel for a level with tallies. Scores are those of gain_kernel.hpp, but a large circle
// makes nearly every community a neighbour, so only some are scored: the heavy ones, the closest in
// the node's row, and those of a few nodes drawn from its circles. That choice is a heuristic.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "cluster/arcs.hpp"
#include "cluster/level_graph.hpp"
#include "cluster/tallies.hpp"
#include "support/accumulator.hpp"
#include "support/random.hpp"

namespace circlet::detail {

/// The node whose move is looked for.
struct tallied_node {
    circle_list list;
    arcs row;
    /// The null factor times the node's volume.
    double factor;
    /// `no_index` for a node that the tallies do not count.
    index_type community;
};

struct scored_community {
    /// `no_index` for being alone.
    index_type community = no_index;
    double score = 0.0;
};

/// One thread's kernel.
class tally_kernel {
public:
    explicit tally_kernel(std::size_t node_count) : row_links_(node_count) {}

    /// The best of the communities other than the node's own that `admits` allows.
    template <class Admits>
    scored_community find(const tallies& sums, const labels& communities, const tallied_node& node,
                          random_stream random, const Admits& admits) {
        row_links_.clear();
        row_links_.add_each(
            node.row.targets.size(),
            [&](std::size_t arc) { return communities[node.row.targets[arc]]; },
            [&](std::size_t arc) { return node.row.weight(arc); });

        scored_community best;
        const auto offer = [&](index_type community, double circle_link) {
            const double score =
                circle_link + row_link(community) - node.factor * sums.volume(community);
            // Ties go by number, since the order of a row depends on the ranks.
            const bool better = score > best.score ||
                                (score == best.score && score > 0 && community > best.community);
            if (better && community != node.community && admits(community))
                best = {community, score};
        };
        const auto offer_light = [&](index_type community) {
            if (sums.slot_of(community) == tallies::most_heavy && community != node.community &&
                admits(community))
                offer(community, sums.link(node.list, community));
        };

        sums.link_heavy(node.list, heavy_links_);
        for (std::size_t slot = 0; slot < sums.heavy().size(); ++slot)
            offer(sums.heavy()[slot], heavy_links_[slot]);
        for (const index_type community : closest_in_row(node.list.size())) offer_light(community);

        const bool is_light =
            node.community != no_index && sums.slot_of(node.community) == tallies::most_heavy;
        if (node.list.size() == 0 || !(is_light || sums.has_much_light())) return best;
        for (std::size_t draw = 0; draw < draws; ++draw) {
            const auto others =
                sums.light_nodes_in(node.list.circles[random.below(node.list.size())]);
            if (!others.empty()) offer_light(communities[others[random.below(others.size())]]);
        }
        return best;
    }

    // These two are of the node last given to `find`.
    [[nodiscard]] double row_link(index_type community) const noexcept {
        return community == no_index ? 0.0 : static_cast<double>(row_links_[community]);
    }
    [[nodiscard]] double circle_link(const tallies& sums, const tallied_node& node) const noexcept {
        const std::size_t slot = sums.slot_of(node.community);
        return slot < tallies::most_heavy ? heavy_links_[slot]
                                          : sums.link(node.list, node.community);
    }

private:
    static constexpr std::size_t draws = 6;

    /// Each costs a look-up of the node's list, so the longer that is, the fewer are scored.
    std::span<const index_type> closest_in_row(std::size_t list_size) {
        constexpr std::size_t most_look_ups = 96;
        const std::span<const index_type> all = row_links_.keys();
        if (all.size() * list_size <= most_look_ups) return all;
        closest_.resize(std::min(all.size(), 2 + most_look_ups / list_size));
        std::partial_sort_copy(all.begin(), all.end(), closest_.begin(), closest_.end(),
                               [&](index_type left, index_type right) {
                                   return std::pair(row_links_[left], left) >
                                          std::pair(row_links_[right], right);
                               });
        return closest_;
    }

    labels closest_;
    accumulator<weight_sum> row_links_;
    tallies::heavy_links heavy_links_{};
};

}  // namespace circlet::detail
