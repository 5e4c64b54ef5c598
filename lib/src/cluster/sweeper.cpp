#include "cluster/sweeper.hpp"

#include <utility>

namespace circlet::detail {

sweeper::sweeper(const workers& pool, std::uint64_t seed)
    : pool_(pool), random_(seed), workers_(pool.count()), active_(pool) {}

void sweeper::start(const level_graph& graph, labels communities, std::span<const margin> margins) {
    graph_ = &graph;
    margins_ = graph.circles ? std::span<const margin>() : margins;
    start_ = {graph, std::move(communities), pool_};
    tallies_.reset();
    if (graph.circles) tallies_.emplace(graph, start_.communities, pool_);
    log_.clear();
    log_.reserve(2 * graph.node_count());
    active_.activate_all(graph);
    empty_search_ = 0;
    total_gain_ = 0.0;
    for (worker_state& each : workers_) each.rows.reset();
}

labels sweeper::finish() {
    if (log_.empty()) return std::move(start_.communities);
    start_ = {};
    return copy_of(workers_[0].state.communities(), pool_);
}

/// Replays the moves that have been committed since the worker last ran.
sweeper::worker_state& sweeper::up_to_date(unsigned worker) {
    worker_state& own = workers_[worker];
    if (!own.rows) {
        own.rows.emplace(*graph_->rows);
        own.state.reset(*graph_, start_);
        own.kernel.emplace(*graph_);
        if (tallies_) own.kernel_for_tallies.emplace(graph_->node_count());
        own.replayed = 0;
    }
    for (const node_move& move : std::span(log_).subspan(own.replayed))
        own.state.move(move.node, move.to);
    own.replayed = log_.size();
    return own;
}

/// Leaves every rank with every turn's proposals.
void sweeper::exchange_proposals(std::span<turn_proposals> turns) const {
    buffer<proposal> all;
    for (turn_proposals& turn : turns) {
        all.insert(all.end(), turn.list.begin(), turn.list.end());
        turn.list.clear();
    }
    graph_->rows->ranks().share(all);
    for (const proposal& each : all) {
        turns[graph_->rows->cuts().block_of(each.node) % turns.size()].list.push_back(each);
    }
}

/// There is one whenever two nodes share a community.
index_type sweeper::empty_community() {
    while (workers_[0].state.volume(empty_search_) != 0) {
        empty_search_ = static_cast<index_type>((empty_search_ + 1) % graph_->node_count());
    }
    return empty_search_;
}

}  // namespace circlet::detail
