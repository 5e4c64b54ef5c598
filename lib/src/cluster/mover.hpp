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

#include "cluster/agenda.hpp"
#include "cluster/ledger.hpp"
#include "cluster/level_graph.hpp"
#include "cluster/schedule.hpp"
#include "support/random.hpp"

namespace circlet::detail {

struct sweep_outcome {
    /// They last until the next sweep.
    std::span<const node_move> moves;
    double gain = 0.0;
};

class mover {
public:
    mover(const goal& target, const workers& pool, std::uint64_t seed);

    /// `graph` must outlast the sweeps. So must `holds`, whose groups must lie within communities.
    void start(const level_graph& graph, labels communities, std::span<const hold> holds = {});
    [[nodiscard]] const labels& communities() const noexcept;

    /// Moves the nodes that are due to their best community. Without weights, a hub has nothing to
    /// choose by among singletons, so with `hubs_wait` it sits that sweep out: slower, and better.
    sweep_outcome improve(bool hubs_wait);
    /// Visited in order, the nodes of a chain whose weights rise each follow the next, which then
    /// moves on. Says whether that was the story of a sweep, and if so shuffles the level's others.
    [[nodiscard]] bool break_up_chase(std::span<const node_move> moves);
    /// Merges each node that is alone into its best community within its parent.
    sweep_outcome merge_within(const labels& parents);
    /// Merges each node that is alone and below the minimum size into the community that it has
    /// the most weight to.
    sweep_outcome merge_undersized();

private:
    /// A node's wish to change community. Whether to grant it can be judged without the node's row.
    struct proposal {
        index_type node;
        /// `no_index` for being alone.
        index_type to;
        /// The node's weight to `to`, less its weight to where it is.
        float link_gain;
    };

    struct alignas(128) turn_proposals {
        buffer<proposal> wishes;
    };

    struct alignas(128) worker_state {
        ledger books;
        /// Empty until the worker first runs on this level.
        std::optional<level_rows::reader> rows;
        /// How much of the log `books` has seen.
        std::size_t replayed = 0;
        buffer<node_move> trial_moves;
    };

    template <class Limit>
    sweep_outcome improve(const Limit& limit, bool hubs_wait);
    template <class Rule>
    sweep_outcome sweep(const Rule& rule, std::size_t least_rounds);
    template <class Weights, class Rule>
    void visit_all(const Rule& rule, std::span<const index_type> nodes, unsigned worker,
                   buffer<proposal>& wishes);
    template <class Weights, class Rule>
    void visit(const Rule& rule, index_type node, unsigned worker, buffer<proposal>& wishes);
    template <class Rule>
    double commit(const Rule& rule, std::span<const proposal> wishes);

    worker_state& up_to_date(unsigned worker);
    void exchange_proposals(std::span<turn_proposals> turns) const;
    index_type empty_community();

    goal goal_;
    const workers& pool_;
    random_stream random_;
    std::vector<worker_state> workers_;
    agenda agenda_;
    std::vector<turn_proposals> proposals_;

    const level_graph* graph_ = nullptr;
    labels start_;
    std::span<const hold> holds_;
    bool started_alone_ = false;
    bool chased_ = false;
    std::size_t sweeps_ = 0;
    /// Every move since the start.
    buffer<node_move> log_;
    index_type empty_search_ = 0;
};

}  // namespace circlet::detail
