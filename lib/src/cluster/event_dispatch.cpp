#include "cluster/event_dispatch.hpp"

#include <algorithm>

#include "cluster/quality.hpp"

namespace circlet::detail {

void event_dispatch::start_level(const level_graph& graph, const labels& communities,
                                 const level_stack& levels, bool polishing) {
    polishing_ = polishing;
    levels_ = &levels;
    if (handlers_.start_level) handlers_.start_level(describe(graph, communities));
}

void event_dispatch::finish_sweep(std::size_t index, const sweep_outcome& outcome) {
    if (handlers_.move_vertex) {
        for (const node_move& move : outcome.moves) {
            handlers_.move_vertex({levels_->level(), move.node, move.from, move.to});
        }
    }
    if (!handlers_.finish_sweep) return;
    const double gain = outcome.moves.empty() ? 0.0 : 2 * outcome.gain / objective_.volume;
    stopped_ |= handlers_.finish_sweep({levels_->level(), index, outcome.moves.size(), gain}) ==
                control::stop;
}

void event_dispatch::finish_level(const level_graph& graph, const labels& communities) {
    if (!handlers_.finish_level) return;
    stopped_ |= handlers_.finish_level(describe(graph, communities)) == control::stop;
}

level_event event_dispatch::describe(const level_graph& graph, const labels& communities) {
    nodes_.resize(classes_->member_count());
    for (index_type member = 0; member < nodes_.size(); ++member) {
        nodes_[member] = classes_->class_of(member);
    }
    for (const labels& groups : levels_->groups().first(levels_->level()))
        nodes_ = project(groups, nodes_, *pool_);
    // The visitor still sees the nodes that the search has dropped, each alone, after the others.
    communities_ = singletons(close_gaps(nodes_, *pool_), *pool_);
    std::ranges::copy(communities, communities_.begin());
    labels counted = communities_;
    return {.index = levels_->level(),
            .polishing = polishing_,
            .node_count = communities_.size(),
            .community_count = close_gaps(counted, *pool_),
            .quality = quality(graph, communities, objective_, *pool_),
            .nodes = nodes_,
            .communities = communities_};
}

}  // namespace circlet::detail
