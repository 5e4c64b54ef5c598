#pragma once

// Deterministic parallel moving. A sweep deals the blocks of a level to rounds. Within a round
// each block sees its own moves and nobody else's, so it does not matter which thread or rank runs
// it. The round's proposals are then committed in a fixed order, each checked again against the
// masses of that moment: without that, blocks that all saw a light community would all join it.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cluster/ledger.hpp"
#include "cluster/level_graph.hpp"
#include "core/random.hpp"

namespace circlet::detail {

struct node_move {
    index_type node;
    index_type from;
    index_type to;
};

struct sweep_outcome {
    /// They last until the next sweep.
    std::span<const node_move> moves;
    double gain = 0.0;
};

class mover {
public:
    mover(const goal& target, const workers& pool, std::uint64_t seed);

    /// `graph` must outlast the sweeps.
    void start(const level_graph& graph, labels communities);
    [[nodiscard]] const labels& communities() const noexcept;

    /// Moves nodes to their best community: every node at first, and after that only those with a
    /// neighbour that has moved since their last visit.
    sweep_outcome improve();
    /// Merges each node that is alone into its best community within its parent.
    sweep_outcome merge_within(const labels& parents);
    /// Merges each node that is alone and below the minimum size, at any cost.
    sweep_outcome merge_undersized();

private:
    struct alignas(128) worker_state {
        ledger books;
        std::optional<level_rows::reader> rows;
        /// How much of the log `books` has seen.
        std::size_t replayed = 0;
        /// For each node, the last round of this sweep, from 1, in which a neighbour moved.
        buffer<std::uint8_t> disturbed;
        buffer<index_type> visits;
    };

    template <class Rule>
    sweep_outcome sweep(const Rule& rule);
    template <class Rule>
    void propose(const Rule& rule, index_type turn, std::size_t round, worker_state& own);
    template <class Rule>
    double commit(const Rule& rule, std::span<const proposal> wishes);

    void deal_blocks(bool one_at_a_time);
    worker_state& up_to_date(unsigned worker);
    std::span<const index_type> visiting_order(index_type block, worker_state& own) const;
    std::span<const proposal> collect_proposals();
    index_type empty_community();
    void choose_next_visits();

    goal goal_;
    const workers& pool_;
    random_stream random_;
    std::vector<worker_state> workers_;

    const level_graph* graph_ = nullptr;
    labels start_;
    buffer<node_move> log_;
    buffer<std::uint8_t> active_;
    index_type empty_search_ = 0;
    std::size_t sweeps_ = 0;

    /// The block, or `no_index`, for each turn of each round.
    std::vector<index_type> schedule_;
    std::size_t turns_ = 0;
    std::uint64_t order_seed_ = 0;
    struct alignas(128) turn_proposals {
        buffer<proposal> wishes;
    };
    std::vector<turn_proposals> proposals_;
    buffer<proposal> round_proposals_;
};

}  // namespace circlet::detail
