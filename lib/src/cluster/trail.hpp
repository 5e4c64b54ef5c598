#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <circlet/events.hpp>

#include "cluster/level_graph.hpp"
#include "cluster/mover.hpp"
#include "model/twin_classes.hpp"

namespace circlet::detail {

/// Follows a search up and down its levels: it remembers how nodes were grouped, and tells the
/// caller's handlers what happens.
class trail {
public:
    /// One that tells nobody.
    trail() = default;
    trail(event_handlers handlers, const twin_classes& classes, const goal& target,
          const workers& pool)
        : handlers_(std::move(handlers)), classes_(&classes), goal_(target), pool_(&pool) {}

    /// Whether a handler has asked to stop.
    [[nodiscard]] bool stopped() const noexcept { return stopped_; }

    [[nodiscard]] std::size_t level() const noexcept { return level_; }

    /// How each level of the last climb grouped its nodes, from the first level up.
    [[nodiscard]] std::span<const labels> groups() const noexcept { return groups_; }

    void go_up(labels groups);
    /// Returns the groups of the level that it is back on.
    const labels& go_down() { return groups_[--level_]; }

    void start_level(const level_graph& graph, const labels& communities, bool polishing);
    void finish_sweep(std::size_t index, const sweep_outcome& outcome);
    void finish_level(const level_graph& graph, const labels& communities);

private:
    level_event describe(const level_graph& graph, const labels& communities);

    event_handlers handlers_;
    const twin_classes* classes_ = nullptr;
    goal goal_;
    const workers* pool_ = nullptr;
    std::vector<labels> groups_;
    labels nodes_;
    std::size_t level_ = 0;
    bool polishing_ = false;
    bool stopped_ = false;
};

}  // namespace circlet::detail
