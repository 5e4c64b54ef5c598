#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include <circlet/partition.hpp>

namespace circlet {

/// What `finish_sweep`, `finish_level` and `advance` may return.
enum class control { proceed, stop };

/// One graph of the hierarchy. Level 0 has a node for each vertex, or each class of twins; a node
/// of the next level is a group of this level's nodes. The spans last until the handler returns.
struct level_event {
    std::size_t index;
    /// False on the way up, true when the level is visited again on the way back down.
    bool polishing;
    std::size_t node_count;
    std::size_t community_count;
    /// The objective over the total weight, from rounded weights: good to about seven digits.
    double quality;
    /// The node that holds each member, by member index.
    std::span<const index_type> nodes;
    /// The community of each node.
    std::span<const index_type> communities;
};

/// A node of a level changed community.
struct move_event {
    std::size_t level;
    index_type node;
    index_type from;
    index_type to;
};

/// One pass of local moving over the active nodes of a level.
struct sweep_event {
    std::size_t level;
    std::size_t index;
    std::size_t moves;
    /// The sum of the gains in quality that the moves were chosen for.
    double gain;
};

/// A step of a search that clusters many times: `effort::best`, a consensus or a choice of
/// resolution. Every call that is not stopped ends with a share of 1.
struct progress_event {
    /// From 0 to 1, and higher at each event. It counts steps, not time.
    double share_done;
};

/// A visitor with its type erased. An empty handler costs nothing.
struct event_handlers {
    std::function<void(const level_event&)> start_level{};
    std::function<void(const move_event&)> move_vertex{};
    std::function<control(const sweep_event&)> finish_sweep{};
    std::function<control(const level_event&)> finish_level{};
    std::function<control(const progress_event&)> advance{};
};

}  // namespace circlet
