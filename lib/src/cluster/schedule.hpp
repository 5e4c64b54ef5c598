#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "support/random.hpp"

namespace circlet::detail {

/// The order of one sweep: blocks dealt to rounds, whose turns may be taken at the same time.
/// Turn `t` of every round gets a block whose number is `t` modulo the turns. Threads and ranks
/// take blocks by number too, so each has a fair share of each round, and keeps to its own rows.
class schedule {
public:
    /// With too few blocks for `least_rounds` of two turns, rounds have one turn.
    schedule(std::size_t block_count, std::size_t least_rounds, random_stream& random)
        : turns_(std::max<std::size_t>(block_count / least_rounds / 2 * 2, 1)),
          rounds_((block_count + turns_ - 1) / turns_),
          order_(turns_ * rounds_),
          seed_(random.next()) {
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

    /// The blocks' order is too little for a seed to vary on a small level, so there the nodes of
    /// a block should be shuffled too. On a large one, reading rows in order matters more.
    [[nodiscard]] bool is_small() const noexcept { return order_.size() < small_level_blocks; }

    template <class Node>
    void shuffle(std::size_t block, std::span<Node> nodes) const noexcept {
        random_stream(seed_ + block).shuffle(nodes);
    }

private:
    static constexpr std::size_t small_level_blocks = 64;

    std::size_t turns_;
    std::size_t rounds_;
    std::vector<std::uint32_t> order_;
    std::uint64_t seed_;
};

}  // namespace circlet::detail
