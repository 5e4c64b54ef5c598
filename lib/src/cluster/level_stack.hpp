#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "cluster/level_graph.hpp"

namespace circlet::detail {

/// The level that a multilevel pass is on, and how it grouped the nodes of each level.
class level_stack {
public:
    [[nodiscard]] std::size_t level() const noexcept { return level_; }

    /// Of the latest pass, from the base level up. Those of levels that it has left are kept.
    [[nodiscard]] std::span<const labels> groups() const noexcept { return groups_; }

    /// Forgets how an earlier pass grouped this level and those above it.
    void start_pass() { groups_.resize(level_); }

    void push(labels groups) {
        groups_.push_back(std::move(groups));
        ++level_;
    }

    /// Returns the groups of the level that the pass is back on.
    const labels& pop() { return groups_[--level_]; }

private:
    std::vector<labels> groups_;
    std::size_t level_ = 0;
};

}  // namespace circlet::detail
