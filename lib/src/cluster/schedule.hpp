#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "cluster/level_rows.hpp"
#include "support/random.hpp"

namespace circlet::detail {

/// When the nodes of a block are visited in random order, which is slower than by number.
enum class shuffling { never, where_local, always };

struct sweep_order {
    /// More rounds keep each one's view fresher, and leave less to do at the same time. With too
    /// few blocks for this many rounds of two turns, rounds have one turn.
    std::size_t least_rounds;
    shuffling shuffle = shuffling::never;
};

/// Nearly every node moves in a sweep from singletons, so a round's view is soon stale. And where
/// ids follow the graph's geometry, as on a ring or a lattice, each node in turn would join the
/// community of the one before, which would grow far too long for any later move to mend.
inline constexpr sweep_order from_singletons{16, shuffling::where_local};

/// Every block sees all earlier moves, and nothing runs in parallel.
inline constexpr sweep_order block_by_block{SIZE_MAX};

/// The order of one sweep: blocks dealt to rounds, whose turns may be taken at the same time.
/// Turn `t` of every round gets a block whose number is `t` modulo the turns. Threads and ranks
/// take blocks by number too, so each has a fair share of each round, and keeps to its own rows.
class schedule {
public:
    schedule(std::size_t block_count, sweep_order order, random_stream& random)
        : turns_(std::max<std::size_t>(block_count / order.least_rounds / 2 * 2, 1)),
          rounds_((block_count + turns_ - 1) / turns_),
          order_(turns_ * rounds_),
          seed_(random.next()),
          shuffle_(order_.size() < small_level_blocks ? shuffling::always : order.shuffle) {
        for (std::size_t turn = 0; turn < turns_; ++turn) {
            const std::span of_turn = std::span(order_).subspan(turn * rounds_, rounds_);
            std::iota(of_turn.begin(), of_turn.end(), 0);
            random.shuffle(of_turn);
        }
    }

    [[nodiscard]] std::size_t turns() const noexcept { return turns_; }
    [[nodiscard]] std::size_t rounds() const noexcept { return rounds_; }

    /// It may be past the last block.
    [[nodiscard]] std::size_t block(std::size_t round, std::size_t turn) const noexcept {
        return order_[turn * rounds_ + round] * turns_ + turn;
    }

    /// Puts a block's nodes in the order of their visits.
    void arrange(std::size_t block, std::span<index_type> nodes, level_rows::reader& rows) const {
        if (shuffle_ == shuffling::always ||
            (shuffle_ == shuffling::where_local && is_local(nodes, rows)))
            random_stream(seed_ + block).shuffle(nodes);
    }

private:
    /// Whether most of a few evenly spaced `nodes`, which ascend, have a neighbour among them all.
    static bool is_local(std::span<const index_type> nodes, level_rows::reader& rows) {
        constexpr std::size_t samples = 6;
        if (nodes.size() < 2 * samples) return true;
        const auto is_near = [&](index_type target) {
            return target - nodes.front() <= nodes.back() - nodes.front();
        };
        std::size_t misses = 0;
        for (std::size_t nth = 1; nth <= samples && 3 * misses <= samples; ++nth) {
            const arcs row = rows.read(nodes[nth * nodes.size() / (samples + 1)]);
            misses += !row.targets.empty() && std::ranges::none_of(row.targets, is_near) ? 1 : 0;
        }
        return 3 * misses <= samples;
    }

    /// With fewer, the order of the blocks alone would leave the seed too little to vary.
    static constexpr std::size_t small_level_blocks = 64;

    std::size_t turns_;
    std::size_t rounds_;
    std::vector<std::uint32_t> order_;
    std::uint64_t seed_;
    shuffling shuffle_;
};

}  // namespace circlet::detail
