#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "support/random.hpp"

namespace circlet::detail {

struct sweep_order {
    /// More rounds keep each one's view fresher, and leave less to do at the same time. With too
    /// few blocks for this many rounds of two turns, rounds have one turn.
    std::size_t least_rounds;
    /// Whether the nodes of a block are visited in random order, which is slower than by number.
    bool shuffled = false;
};

/// Nearly every node moves in a sweep from singletons, so a round's view is soon stale.
inline constexpr sweep_order from_singletons{.least_rounds = 16};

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
          shuffled_(order.shuffled || order_.size() < small_level_blocks) {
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
    void arrange(std::size_t block, std::span<std::uint32_t> nodes) const noexcept {
        if (shuffled_) random_stream(seed_ + block).shuffle(nodes);
    }

private:
    /// With fewer, the order of the blocks alone would leave the seed too little to vary.
    static constexpr std::size_t small_level_blocks = 64;

    std::size_t turns_;
    std::size_t rounds_;
    std::vector<std::uint32_t> order_;
    std::uint64_t seed_;
    bool shuffled_;
};

}  // namespace circlet::detail
