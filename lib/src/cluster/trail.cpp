#include "cluster/trail.hpp"

#include <utility>

#include "cluster/quality.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {

void trail::go_up(labels groups) {
    groups_.push_back(std::move(groups));
    ++level_;
}

void trail::start_level(const level_graph& graph, const labels& communities, bool polishing) {
    polishing_ = polishing;
    if (!polishing) groups_.resize(level_);
    if (handlers_.start_level) handlers_.start_level(describe(graph, communities));
}

void trail::finish_sweep(std::size_t index, const sweep_outcome& outcome) {
    if (handlers_.move_vertex) {
        for (const node_move& move : outcome.moves) {
            handlers_.move_vertex({level_, move.node, move.from, move.to});
        }
    }
    if (!handlers_.finish_sweep) return;
    const double gain = outcome.moves.empty() ? 0.0 : 2 * outcome.gain / goal_.volume;
    stopped_ |=
        handlers_.finish_sweep({level_, index, outcome.moves.size(), gain}) == control::stop;
}

void trail::finish_level(const level_graph& graph, const labels& communities) {
    if (!handlers_.finish_level) return;
    stopped_ |= handlers_.finish_level(describe(graph, communities)) == control::stop;
}

level_event trail::describe(const level_graph& graph, const labels& communities) {
    nodes_.resize(classes_->member_count());
    for (index_type member = 0; member < nodes_.size(); ++member) {
        nodes_[member] = classes_->class_of(member);
    }
    for (const labels& groups : std::span(groups_).first(level_)) nodes_ = project(groups, nodes_);
    labels counted = communities;
    return {.index = level_,
            .polishing = polishing_,
            .node_count = graph.node_count(),
            .community_count = renumber(counted),
            .quality = quality(graph, communities, goal_, *pool_),
            .nodes = nodes_,
            .communities = communities};
}

}  // namespace circlet::detail
