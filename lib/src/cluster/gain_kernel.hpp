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

/// One thread's kernel. The order of a row's arcs has no effect on what it finds.
class gain_kernel {
public:
    void reset(std::size_t node_count) {
        met_.resize(node_count + arc_list::padding);
        met_weights_.resize(node_count + arc_list::padding);
        id_mask_ = static_cast<std::int64_t>(std::bit_ceil(node_count)) - 1;
    }

    /// `admits(community)` says which communities the node may join.
    template <class Weights, class NullTerm, class Admits>
    best_move find(community_state& state, index_type node, const arcs& row, Weights weights,
                   NullTerm expected, const Admits& admits) noexcept {
        const index_type* const communities = state.communities().data();
        entry* const entries = state.entries();
        index_type* const met = met_.data();
        for (std::size_t arc = 0; arc < row.targets.size(); ++arc) {
            __builtin_prefetch(communities + row.upcoming[arc]);
            const index_type community = communities[row.targets[arc]];
            met[arc] = community;
            entries[community].link += weights[arc];
        }
        const row_weight own_link = std::exchange(entries[communities[node]].link, 0);
        const double staying = score_of_staying(own_link, expected.staying());
        return best_of(entries, row.targets.size(), expected, staying, admits);
    }

    /// The same, quicker for a node whose arcs mostly stay inside its community. It lists the other
    /// arcs first, and their total weight often shows that no move can gain.
    template <class Weights, class NullTerm, class Admits>
    best_move find_if_settled(community_state& state, index_type node, const arcs& row,
                              Weights weights, NullTerm expected, const Admits& admits) noexcept {
        entry* const entries = state.entries();
        const labels& communities = state.communities();
        const outer_arcs outer = list_outer_(
            row, weights, communities.data(), communities[node], {met_.data(), met_weights_.data()},
            [entries](index_type community) { __builtin_prefetch(entries + community); });
        const double staying = score_of_staying(outer.total - outer.weight, expected.staying());
        if (outer.weight <= staying) return {no_index, outer.weight - staying, outer.total};

        best_move best =
            best_of(entries, add_links<Weights>(entries, outer.count), expected, staying, admits);
        best.total = outer.total;
        return best;
    }

private:
    using entry = community_state::entry;

    /// Rounded up a little, so that a node stays where rounding alone would break a tie.
    static double score_of_staying(row_weight link, double expected) noexcept {
        return link * (1 + 0x1p-24) - expected;
    }

    /// Sums the listed arcs by community, and leaves each of those communities listed once.
    template <class Weights>
    std::size_t add_links(entry* entries, std::size_t count) noexcept {
        index_type* const met = met_.data();
        const row_weight* const weights = met_weights_.data();
        std::size_t distinct = 0;
        for (std::size_t nth = 0; nth < count; ++nth) {
            const index_type community = met[nth];
            const row_weight before = entries[community].link;
            entries[community].link = before + (is_plain<Weights> ? 1 : weights[nth]);
            met[distinct] = community;
            distinct += before == 0 ? 1 : 0;
        }
        return distinct;
    }

    /// Clears each link as it goes, so a community that is listed twice scores only once.
    template <class NullTerm, class Admits>
    best_move best_of(entry* entries, std::size_t count, NullTerm expected, double staying,
                      const Admits& admits) noexcept {
        const std::int64_t id_mask = id_mask_;
        std::int64_t best = 0;
        for (const index_type community : std::span(met_.data(), count)) {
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

    /// The community at the end of each arc, and the arc's weight.
    buffer<index_type> met_;
    buffer<row_weight> met_weights_;
    std::int64_t id_mask_ = 0;
    outer_arc_lister list_outer_;
};

}  // namespace circlet::detail
