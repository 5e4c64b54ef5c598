#pragma once

// One deterministic parallel sweep over a level's nodes, which local moving, refinement and merging
// all use. The level's blocks are dealt to rounds. Within a round each block sees its own moves and
// no other block's, so it does not matter which thread or rank runs it. The round's proposals are
// then committed in a fixed order, each checked again against the volumes of that moment: without
// that, blocks that all saw a light community would all join it.
//
// A `Rule` says what a phase allows. Fixed nodes never move.
//
//     rule.null_factor                     as in `objective_function`
//     rule.may_move(state, node)
//     rule.admits(state, node, community)
//     Rule::settled                        most nodes will stay, so keep the active set
//     Rule::merges                         a move may lean only on moves that are sure to be made
//
// On a level with tallies, blocks share those as they stood when the round began, and every node is
// always active: one move changes the scores of all who share a large circle with it.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cluster/active_set.hpp"
#include "cluster/community_state.hpp"
#include "cluster/gain_kernel.hpp"
#include "cluster/level_graph.hpp"
#include "cluster/null_term.hpp"
#include "cluster/schedule.hpp"
#include "cluster/tallies.hpp"
#include "cluster/tally_kernel.hpp"
#include "support/prefetch.hpp"
#include "support/random.hpp"

namespace circlet::detail {

struct sweep_outcome {
    /// They last until the next sweep.
    std::span<const node_move> moves;
    double gain = 0.0;
};

class sweeper {
public:
    sweeper(const workers& pool, std::uint64_t seed);

    /// Makes every node active. `graph` must outlast the sweeps. So must `margins`, whose groups
    /// must lie within `communities`.
    void start(const level_graph& graph, labels communities, std::span<const margin> margins = {});

    /// Offers each active node its best move.
    template <class Rule>
    sweep_outcome sweep(const Rule& rule, sweep_order order) {
        const std::size_t first_move = log_.size();
        double gain = sweep_once(rule, order);
        // In a nearly complete graph, what other blocks add to a community's volume is matched by
        // weight that a proposal did not see, so nearly all are refused.
        if (refused_ > 4 * (log_.size() - first_move) + graph_->node_count() / 4)
            gain += sweep_once(rule, block_by_block);
        total_gain_ += gain;
        return {std::span(log_).subspan(first_move), gain};
    }

    /// Ends the sweeps, and returns the communities that they found.
    [[nodiscard]] labels finish();
    [[nodiscard]] bool started_alone() const noexcept { return start_.alone; }
    [[nodiscard]] const workers& pool() const noexcept { return pool_; }
    /// Of all sweeps since the start.
    [[nodiscard]] double total_gain() const noexcept { return total_gain_; }
    /// Only after a sweep.
    [[nodiscard]] bool is_alone(index_type node) const { return workers_[0].state.is_alone(node); }
    [[nodiscard]] random_stream& random() noexcept { return random_; }
    [[nodiscard]] active_set& active() noexcept { return active_; }

private:
    /// A move that a block has chosen. It can be checked again without the node's row.
    struct proposal {
        index_type node;
        /// `no_index` for being alone.
        index_type to;
        /// The node's weight to `to`, less its weight to where it is, as far as its row holds them.
        float link_gain;
    };

    struct alignas(128) turn_proposals {
        buffer<proposal> list;
    };

    struct alignas(128) worker_state {
        community_state state;
        std::optional<gain_kernel> kernel;
        std::optional<tally_kernel> kernel_for_tallies;
        /// Empty until the worker first runs on this level.
        std::optional<level_rows::reader> rows;
        /// How much of the log `state` has seen.
        std::size_t replayed = 0;
        /// The current block's moves, which are undone when it ends.
        buffer<node_move> trial_moves;
    };

    /// Returns the gain.
    template <class Rule>
    double sweep_once(const Rule& rule, sweep_order order) {
        return graph_->is_directed() ? sweep_with<null_term<true>>(rule, order)
                                     : sweep_with<null_term<false>>(rule, order);
    }
    template <class NullTerm, class Rule>
    double sweep_with(const Rule& rule, sweep_order order);
    template <class NullTerm, class Weights, class Rule>
    void propose_all(const Rule& rule, std::span<const index_type> nodes, unsigned worker,
                     buffer<proposal>& proposals);
    template <class NullTerm, class Weights, class Rule>
    void propose(const Rule& rule, index_type node, unsigned worker, buffer<proposal>& proposals);
    template <class Rule>
    void propose_by_tallies(const Rule& rule, index_type node, unsigned worker,
                            buffer<proposal>& proposals);
    template <class NullTerm, class Rule>
    double commit(const Rule& rule, std::span<const proposal> proposals);

    worker_state& up_to_date(unsigned worker);
    void exchange_proposals(std::span<turn_proposals> turns) const;
    index_type empty_community();

    const workers& pool_;
    random_stream random_;
    std::vector<worker_state> workers_;
    active_set active_;
    std::vector<turn_proposals> proposals_;

    const level_graph* graph_ = nullptr;
    starting_communities start_;
    std::span<const margin> margins_;
    std::optional<tallies> tallies_;
    std::uint64_t tally_seed_ = 0;
    /// Every move since the start.
    buffer<node_move> log_;
    /// The proposals of the last sweep that were not committed.
    std::size_t refused_ = 0;
    double total_gain_ = 0.0;
    index_type empty_search_ = 0;
};

template <class NullTerm, class Rule>
double sweeper::sweep_with(const Rule& rule, sweep_order order) {
    const level_rows& rows = *graph_->rows;
    const schedule plan(rows.cuts().count(), order, random_);
    proposals_.resize(std::max(plan.turns(), proposals_.size()));
    const std::span turns(proposals_.data(), plan.turns());
    if (tallies_) tally_seed_ = random_.next();
    refused_ = 0;
    double gain = 0.0;
    for (std::size_t round = 0; round < plan.rounds(); ++round) {
        pool_.for_each(turns.size(), [&](std::size_t turn, unsigned worker) {
            buffer<proposal>& proposals = turns[turn].list;
            proposals.clear();
            const std::size_t block = plan.block(round, turn);
            if (block >= rows.cuts().count() || !rows.ranks().owns(block)) return;

            worker_state& own = up_to_date(worker);
            if (!margins_.empty())
                active_.deactivate_by_margin(block, margins_, own.state, rule.null_factor);
            const std::span<index_type> nodes = active_.nodes_of(block, worker);
            plan.arrange(block, nodes, *own.rows);
            rows.with_weight_type([&]<class Weights>(std::type_identity<Weights>) {
                propose_all<NullTerm, Weights>(rule, nodes, worker, proposals);
            });
            for (const node_move& move : own.trial_moves) own.state.move(move.node, move.from);
            own.trial_moves.clear();
        });
        if (rows.ranks().size() > 1) exchange_proposals(turns);
        for (const turn_proposals& turn : turns) gain += commit<NullTerm>(rule, turn.list);
    }
    if (Rule::settled && !tallies_) active_.finish_sweep();
    margins_ = {};
    return gain;
}

template <class NullTerm, class Weights, class Rule>
[[gnu::flatten]] void sweeper::propose_all(const Rule& rule, std::span<const index_type> nodes,
                                           unsigned worker, buffer<proposal>& proposals) {
    const community_state& state = workers_[worker].state;
    const bool tallied = tallies_.has_value();
    for (const index_type node : nodes) {
        if (graph_->is_fixed(node) || !rule.may_move(state, node)) continue;
        if (tallied) {
            propose_by_tallies(rule, node, worker, proposals);
        } else {
            propose<NullTerm, Weights>(rule, node, worker, proposals);
        }
    }
}

template <class NullTerm, class Weights, class Rule>
[[gnu::always_inline]] inline void sweeper::propose(const Rule& rule, index_type node,
                                                    unsigned worker, buffer<proposal>& proposals) {
    worker_state& own = workers_[worker];
    const arcs row = own.rows->read(node);
    community_state& state = own.state;
    const auto shift = is_plain<Weights> ? 0 : static_cast<int>(row.shift);
    const NullTerm expected(*graph_, state, node, rule.null_factor, power_of_two(-shift));
    const auto admits = [&](index_type community) { return rule.admits(state, node, community); };
    const best_move best =
        Rule::settled ? own.kernel->find_if_settled<Weights>(state, node, row, expected, admits)
                      : own.kernel->find<Weights>(state, node, row, expected, admits);
    if (!(best.gain > 0)) {
        if (!Rule::settled) return;
        active_.note_stay(node,
                          -best.gain / typical_weight<Weights>(row.targets.size(), best.total));
        return;
    }

    const double link_gain = best.gain + expected.change(best.community);
    proposals.push_back(
        {node, best.community, static_cast<float>(link_gain * power_of_two(shift))});
    const node_move move{node, state.communities()[node], best.community};
    if (move.to != no_index) {
        state.move(node, move.to);
        own.trial_moves.push_back(move);
    }
    if (Rule::settled) active_.note_move(move, row.targets, state.communities().data(), worker);
}

template <class Rule>
[[gnu::noinline]] void sweeper::propose_by_tallies(const Rule& rule, index_type node,
                                                   unsigned worker, buffer<proposal>& proposals) {
    worker_state& own = workers_[worker];
    community_state& state = own.state;
    tally_kernel& kernel = *own.kernel_for_tallies;
    const index_type from = state.communities()[node];
    const tallied_node mover{(*graph_->circles)[node], own.rows->read(node),
                             rule.null_factor * graph_->volumes[node], from};
    const auto [to, score] =
        kernel.find(*tallies_, state.communities(), mover, random_stream(tally_seed_ + node),
                    [&](index_type community) { return rule.admits(state, node, community); });
    const double staying = kernel.row_link(from) +
                           tallies_->score_of_staying(
                               node, from, kernel.circle_link(*tallies_, mover), rule.null_factor);
    if (score <= staying || (to == no_index && state.is_alone(node))) return;

    proposals.push_back(
        {node, to, static_cast<float>(kernel.row_link(to) - kernel.row_link(from))});
    if (to == no_index || Rule::merges) return;
    state.move(node, to);
    own.trial_moves.push_back({node, from, to});
}

template <class NullTerm, class Rule>
[[gnu::flatten]] double sweeper::commit(const Rule& rule, std::span<const proposal> proposals) {
    worker_state& own = up_to_date(0);
    community_state& state = own.state;
    double total = 0.0;
    // Another core has read all this, and the checks below would wait for each load in turn.
    for (const proposal& each : proposals) {
        if (each.to != no_index) prefetch(state.entries() + each.to);
        prefetch(state.entries() + state.communities()[each.node]);
        prefetch(&graph_->volumes[each.node]);
        prefetch(&graph_->rounded_volumes[each.node]);
    }
    for (const auto [node, to, link_gain] : proposals) {
        const index_type from = state.communities()[node];
        const double gain =
            link_gain +
            (tallies_ ? tallies_->gain({node, from, to}, state.is_alone(node), rule.null_factor)
                      : -NullTerm(*graph_, state, node, rule.null_factor).change(to));
        // Of two nodes that would swap places, the second finds the community empty.
        const bool possible = to == no_index ? !state.is_alone(node)
                                             : state.volume(to) > 0 && rule.admits(state, node, to);
        if (!possible || !rule.may_move(state, node) || gain <= 0) {
            active_.activate(node);
            ++refused_;
            continue;
        }
        const node_move move{node, from, to == no_index ? empty_community() : to};
        log_.push_back(move);
        if (tallies_) tallies_->move(move, state.is_alone(node));
        state.move(node, move.to);
        total += gain;
    }
    own.replayed = log_.size();
    return total;
}

}  // namespace circlet::detail
