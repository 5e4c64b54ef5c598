#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

#include "cluster/level_graph.hpp"

namespace circlet::detail {

/// A node's wish to change community. Whether to grant it can be judged without the node's row.
struct proposal {
    index_type node;
    /// `no_index` for a community of its own.
    index_type to;
    index_type from;
    /// The proposing block's place in its round.
    index_type turn;
    /// The node's weight to `to`, less its weight to `from`.
    weight_sum link_gain;
};

/// One thread's own copy of who is in which community, and of what each community weighs. With a
/// copy each, threads share no memory that any of them writes.
class ledger {
public:
    void reset(const level_graph& graph, const labels& communities) {
        graph_ = &graph;
        communities_ = communities;
        tallies_.assign(communities.size(), {});
        neighbours_.resize(communities.size() + 1);
        sizes_.assign(graph.sizes.size(), 0);
        for (index_type node = 0; node < communities.size(); ++node) {
            tallies_[communities[node]].mass += graph.masses[node];
            if (!sizes_.empty()) sizes_[communities[node]] += graph.sizes[node];
        }
        id_mask_ = std::bit_ceil(communities.size()) - 1;
    }

    [[nodiscard]] const labels& communities() const noexcept { return communities_; }
    [[nodiscard]] weight_sum mass(index_type community) const noexcept {
        return tallies_[community].mass;
    }
    [[nodiscard]] std::size_t size(index_type community) const noexcept {
        return sizes_[community];
    }
    [[nodiscard]] bool is_alone(index_type node) const noexcept {
        return mass(communities_[node]) == graph_->masses[node];
    }

    void move(index_type node, index_type to) noexcept {
        const index_type from = std::exchange(communities_[node], to);
        tallies_[from].mass -= graph_->masses[node];
        tallies_[to].mass += graph_->masses[node];
        if (sizes_.empty()) return;
        sizes_[from] -= graph_->sizes[node];
        sizes_[to] += graph_->sizes[node];
    }

    /// How much the objective would rise.
    [[nodiscard]] double gain(const proposal& wish, double penalty) const noexcept {
        const weight_sum own = graph_->masses[wish.node];
        const weight_sum joined = wish.to == no_index ? 0 : mass(wish.to);
        return static_cast<double>(wish.link_gain) -
               penalty * static_cast<double>(own) *
                   static_cast<double>(joined - (mass(wish.from) - own));
    }

    struct choice {
        /// `no_index` if there is none.
        index_type community;
        weight_sum link;
        weight_sum own_link;
    };

    /// The best of the other communities that `node` has arcs to and that `admits` lets it join.
    /// The order of the arcs does not matter.
    template <class Admits>
    choice best_neighbour(index_type node, arcs row, double penalty,
                          const Admits& admits) noexcept {
        const index_type own = communities_[node];
        // Counted as met already, the node's own community stays off the list.
        tallies_[own].link = 1;
        const std::size_t count = row.with_weights([&](auto weight) { return link(row, weight); });
        choice best{no_index, 0, std::exchange(tallies_[own].link, 0) - 1};

        const double price = penalty * static_cast<double>(graph_->masses[node]);
        std::int64_t best_rank = std::numeric_limits<std::int64_t>::min();
        for (const index_type community : std::span(neighbours_.data(), count)) {
            tally& other = tallies_[community];
            const weight_sum link = std::exchange(other.link, 0);
            const double worth =
                static_cast<double>(link) - price * static_cast<double>(other.mass);
            const std::int64_t rank = rank_of(worth, community);
            const bool better = (rank > best_rank) & admits(community);
            best_rank = better ? rank : best_rank;
            best.link = better ? link : best.link;
        }
        if (best.link != 0) best.community = static_cast<index_type>(best_rank & id_mask_);
        return best;
    }

private:
    /// Side by side, so that one cache miss fetches both.
    struct tally {
        weight_sum link;
        weight_sum mass;
    };

    /// Sums the row's weights by community, lists those communities, and returns their number.
    template <class Weight>
    std::size_t link(arcs row, const Weight& weight) noexcept {
        const index_type* const communities = communities_.data();
        tally* const tallies = tallies_.data();
        index_type* const neighbours = neighbours_.data();
        std::size_t count = 0;
        for (std::size_t arc = 0; arc < row.size; ++arc) {
            const index_type community = communities[row.targets[arc]];
            const weight_sum before = tallies[community].link;
            neighbours[count] = community;
            count += before == 0 ? 1 : 0;
            tallies[community].link = before + weight(arc);
        }
        return count;
    }

    /// An integer in the order of `worth`, with the community in its lowest bits to break ties.
    [[nodiscard]] std::int64_t rank_of(double worth, index_type community) const noexcept {
        const auto bits = std::bit_cast<std::int64_t>(worth);
        const std::int64_t ordered =
            bits ^ ((bits >> 63) & std::numeric_limits<std::int64_t>::max());
        return (ordered & ~id_mask_) | community;
    }

    const level_graph* graph_ = nullptr;
    labels communities_;
    buffer<tally> tallies_;
    buffer<index_type> sizes_;
    buffer<index_type> neighbours_;
    std::int64_t id_mask_ = 0;
};

}  // namespace circlet::detail
