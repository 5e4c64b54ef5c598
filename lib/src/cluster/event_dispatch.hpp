#pragma once

#include <cstddef>
#include <utility>

#include <circlet/events.hpp>

#include "cluster/level_graph.hpp"
#include "cluster/level_stack.hpp"
#include "cluster/sweeper.hpp"
#include "model/twin_classes.hpp"

namespace circlet::detail {

/// Turns the steps of a search into the events of the caller's visitor.
class event_dispatch {
public:
    /// For a search that nobody watches.
    event_dispatch() = default;
    event_dispatch(event_handlers handlers, const twin_classes& classes,
                   const objective_function& objective, const workers& pool)
        : handlers_(std::move(handlers)), classes_(&classes), objective_(objective), pool_(&pool) {}

    /// Whether a handler has asked to stop.
    [[nodiscard]] bool stopped() const noexcept { return stopped_; }

    void start_level(const level_graph& graph, const labels& communities, const level_stack& levels,
                     bool polishing);
    void finish_sweep(std::size_t index, const sweep_outcome& outcome);
    void finish_level(const level_graph& graph, const labels& communities);
    /// Returns whether to go on.
    bool advance(double share_done) {
        if (handlers_.advance) stopped_ |= handlers_.advance({share_done}) == control::stop;
        return !stopped_;
    }

private:
    level_event describe(const level_graph& graph, const labels& communities);

    event_handlers handlers_;
    const twin_classes* classes_ = nullptr;
    objective_function objective_;
    const workers* pool_ = nullptr;
    const level_stack* levels_ = nullptr;
    /// The node of the current level that holds each member.
    labels nodes_;
    labels communities_;
    bool polishing_ = false;
    bool stopped_ = false;
};

}  // namespace circlet::detail
