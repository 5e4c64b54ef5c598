#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "cluster/level_graph.hpp"
#include "cluster/outer_arcs.hpp"

namespace circlet::detail {

/// A node's best option, other than staying where it is.
struct option {
    /// `no_index` for being alone.
    index_type community;
    /// Over staying, in the row's own units. If it is not above zero, it is only a bound.
    double gain;
    /// The weight of all the row's arcs, if the node was settled.
    row_weight total = 0;
};

/// One thread's own copy of who is in which community, and of what each community weighs. With a
/// copy each, threads share no memory that any of them writes.
class ledger {
public:
    void reset(const level_graph& graph, const labels& communities);

    [[nodiscard]] const labels& communities() const noexcept { return communities_; }
    [[nodiscard]] mass_type mass(index_type community) const noexcept {
        return tallies_[community].mass;
    }
    [[nodiscard]] std::size_t size(index_type community) const noexcept {
        return sizes_[community];
    }
    [[nodiscard]] bool is_alone(index_type node) const noexcept { return company(node) == 0; }

    /// The mass of the others in a node's community.
    [[nodiscard]] mass_type company(index_type node) const noexcept {
        return mass(communities_[node]) - masses_[node];
    }
    /// How much more company a node would have in `to`, which is `no_index` for being alone.
    [[nodiscard]] double added_company(index_type node, index_type to) const noexcept {
        return static_cast<double>(to == no_index ? 0 : mass(to)) - company(node);
    }

    void move(index_type node, index_type to) noexcept {
        const index_type from = std::exchange(communities_[node], to);
        const mass_type mass = masses_[node];
        tallies_[from].mass -= mass;
        tallies_[to].mass += mass;
        if (sizes_.empty()) return;
        sizes_[from] -= node_sizes_[node];
        sizes_[to] += node_sizes_[node];
    }

    /// A community is worth the node's weight to it, less `price` times its mass. `admits` says
    /// which the node may join. The order of the arcs does not matter.
    template <class Weights, class Admits>
    option best_option(index_type node, const arcs& row, Weights weights, double price,
                       const Admits& admits) noexcept {
        const index_type* const communities = communities_.data();
        tally* const tallies = tallies_.data();
        index_type* const met = met_.data();
        for (std::size_t arc = 0; arc < row.targets.size(); ++arc) {
            __builtin_prefetch(communities + row.upcoming[arc]);
            const index_type community = communities[row.targets[arc]];
            met[arc] = community;
            tallies[community].link += weights[arc];
        }
        const double staying =
            worth_of_staying(node, std::exchange(tallies[communities[node]].link, 0), price);
        return best_of(row.targets.size(), price, staying, admits);
    }

    /// The same, for a node whose arcs mostly stay inside its community. It sets those aside
    /// first, and that often shows that nothing else can win.
    template <class Weights, class Admits>
    option best_option_if_settled(index_type node, const arcs& row, Weights weights, double price,
                                  const Admits& admits) noexcept {
        const auto expect = [tallies = tallies_.data()](index_type community) {
            __builtin_prefetch(tallies + community);
        };
        const outer_arcs outer = list_outer_(row, weights, communities_.data(), communities_[node],
                                             {met_.data(), met_weights_.data()}, expect);
        const double staying = worth_of_staying(node, outer.total - outer.weight, price);
        if (outer.weight <= staying) return {no_index, outer.weight - staying, outer.total};

        option best = best_of(add_links<Weights>(outer.count), price, staying, admits);
        best.total = outer.total;
        return best;
    }

private:
    /// Side by side, so that one cache miss fetches both.
    struct tally {
        row_weight link;
        mass_type mass;
    };

    /// A little more than it is, so that a node stays where rounding alone would break a tie.
    [[nodiscard]] double worth_of_staying(index_type node, row_weight link,
                                          double price) const noexcept {
        return link * (1 + 0x1p-24) - price * company(node);
    }

    /// Adds up the listed arcs, and leaves each of their communities listed once.
    template <class Weights>
    std::size_t add_links(std::size_t count) noexcept {
        tally* const tallies = tallies_.data();
        index_type* const met = met_.data();
        const row_weight* const weights = met_weights_.data();
        std::size_t distinct = 0;
        for (std::size_t nth = 0; nth < count; ++nth) {
            const index_type community = met[nth];
            const row_weight before = tallies[community].link;
            tallies[community].link = before + (is_plain<Weights> ? 1 : weights[nth]);
            met[distinct] = community;
            distinct += before == 0 ? 1 : 0;
        }
        return distinct;
    }

    /// Clears each link as it goes, so a community that is met again looks worthless.
    template <class Admits>
    option best_of(std::size_t count, double price, double staying, const Admits& admits) noexcept {
        tally* const tallies = tallies_.data();
        const std::int64_t id_mask = id_mask_;
        std::int64_t best = 0;
        for (const index_type community : std::span(met_.data(), count)) {
            tally& other = tallies[community];
            const double worth = std::exchange(other.link, 0) - price * other.mass;
            // A positive double orders as its bits do, and its last bits can hold a tie-breaker.
            const std::int64_t rank = (std::bit_cast<std::int64_t>(worth) & ~id_mask) | community;
            best = std::max(best, rank & -static_cast<std::int64_t>(admits(community)));
        }
        return {best > id_mask ? static_cast<index_type>(best & id_mask) : no_index,
                std::bit_cast<double>(best & ~id_mask) - staying};
    }

    const mass_type* masses_ = nullptr;
    const index_type* node_sizes_ = nullptr;
    labels communities_;
    buffer<tally> tallies_;
    buffer<index_type> sizes_;
    buffer<index_type> met_;
    buffer<row_weight> met_weights_;
    std::int64_t id_mask_ = 0;

    outer_arc_lister list_outer_;
};

inline void ledger::reset(const level_graph& graph, const labels& communities) {
    const std::size_t count = communities.size();
    masses_ = graph.masses.data();
    node_sizes_ = graph.sizes.data();
    communities_ = communities;
    tallies_.resize(count);
    std::fill(tallies_.begin(), tallies_.end(), tally{});
    for (std::size_t node = 0; node < count; ++node)
        tallies_[communities[node]].mass += masses_[node];
    sizes_ = sum_by_group(graph.sizes, communities, count);
    met_.resize(count + arc_list::padding);
    met_weights_.resize(count + arc_list::padding);
    id_mask_ = static_cast<std::int64_t>(std::bit_ceil(count)) - 1;
}

}  // namespace circlet::detail
