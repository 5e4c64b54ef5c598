#pragma once

// Finds the best community for one node from its row. A community's score is the node's weight to
// it, less their `null_term`; local_moving.cpp derives that from the gain in modularity.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "cluster/community_state.hpp"
#include "cluster/outer_arcs.hpp"
#include "support/prefetch.hpp"
#include "support/row_accumulator.hpp"

namespace circlet::detail {

/// A node's best move, other than staying where it is.
struct best_move {
    /// `no_index` for being alone.
    index_type community;
    /// Over staying, in the row's own units. If it is not above zero, it is only an upper bound.
    double gain;
    /// The weight of all the row's arcs. Only `find_if_settled` gives it.
    row_weight total = 0;
};

/// One thread's kernel for a level. The order of a row's arcs has no effect on what it finds.
class gain_kernel {
public:
    explicit gain_kernel(const level_graph& graph)
        : listed_(graph.rows->mean_length(), graph.node_count()),
          id_mask_(static_cast<std::int64_t>(std::bit_ceil(graph.node_count())) - 1) {}

    /// `admits(community)` says which communities the node may join.
    template <class Weights, class NullTerm, class Admits>
    best_move find(community_state& state, index_type node, const arcs& row, NullTerm expected,
                   const Admits& admits) {
        const index_type* const communities = state.communities().data();
        entry* const entries = state.entries();
        const auto weights = row.weights_as<Weights>();
        const std::span met(room_for(met_, row.targets.size()), row.targets.size());
        for (std::size_t arc = 0; arc < met.size(); ++arc) {
            prefetch(communities + row.upcoming[arc]);
            const index_type community = communities[row.targets[arc]];
            met[arc] = community;
            entries[community].link += weights[arc];
        }
        const row_weight own_link = std::exchange(entries[communities[node]].link, 0);
        return best_of(met, entries, expected, score_of_staying(own_link, expected), admits);
    }

    /// The same, quicker for a node whose arcs mostly stay inside its community. It lists the other
    /// arcs first, and their total weight often shows that no move can gain.
    template <class Weights, class NullTerm, class Admits>
    best_move find_if_settled(community_state& state, index_type node, const arcs& row,
                              NullTerm expected, const Admits& admits) {
        const index_type* const communities = state.communities().data();
        entry* const entries = state.entries();
        listed_.clear(row.targets.size());
        const outer_arcs outer = listed_.add<Weights>(
            row, communities, communities[node],
            [entries](index_type community) { prefetch(entries + community); });
        const double staying = score_of_staying(outer.total - outer.weight, expected);
        if (outer.weight <= staying) return {no_index, outer.weight - staying, outer.total};

        const std::span<const index_type> met = listed_.labels();
        const auto weights = listed_.weights<Weights>();
        for (std::size_t arc = 0; arc < met.size(); ++arc) entries[met[arc]].link += weights[arc];
        best_move best = best_of(met, entries, expected, staying, admits);
        best.total = outer.total;
        return best;
    }

private:
    using entry = community_state::entry;

    /// Rounded up a little, so that a node stays where rounding alone would break a tie.
    template <class NullTerm>
    static double score_of_staying(row_weight link, NullTerm expected) noexcept {
        return link * (1 + 0x1p-24) - expected.staying();
    }

    /// Clears each link as it goes, so a community that is met twice scores only once.
    template <class NullTerm, class Admits>
    best_move best_of(std::span<const index_type> met, entry* entries, NullTerm expected,
                      double staying, const Admits& admits) const noexcept {
        const std::int64_t id_mask = id_mask_;
        std::int64_t best = 0;
        for (const index_type community : met) {
            entry& other = entries[community];
            const double score =
                std::exchange(other.link, 0) - expected.with(community, other.volume);
            // A positive double orders as its bits do, so with the community in the last bits one
            // integer maximum finds the best and breaks ties, with no branch.
            const std::int64_t rank = (std::bit_cast<std::int64_t>(score) & ~id_mask) | community;
            best = std::max(best, rank & -static_cast<std::int64_t>(admits(community)));
        }
        return {best > id_mask ? static_cast<index_type>(best & id_mask) : no_index,
                std::bit_cast<double>(best & ~id_mask) - staying};
    }

    /// The community at the end of each arc.
    buffer<index_type> met_;
    outer_arc_list listed_;
    std::int64_t id_mask_;
};

}  // namespace circlet::detail
