#pragma once

// Which nodes the next sweep visits. A node that stays gets slack: its lead over its best move, in
// typical arcs. Each move of a neighbour uses some up, and the node is active again at none.
// This is a heuristic. It ignores changes in the communities' volumes, and arcs that are heavier
// than typical, so an inactive node may have a gainful move.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cluster/community_state.hpp"
#include "cluster/level_graph.hpp"

namespace circlet::detail {

class active_set {
public:
    explicit active_set(const workers& pool) : pool_(pool), workers_(pool.count()) {}

    void activate_all(const level_graph& graph);
    void activate(index_type node) noexcept { slack_[node] = 0; }
    void deactivate_hubs();
    /// Deactivates each node of the block whose weight into its own group already outweighs any
    /// possible move.
    void deactivate_by_margin(std::size_t block, std::span<const margin> margins,
                              const community_state& state, double null_factor);

    /// A block's active nodes. They last until the worker next asks.
    [[nodiscard]] std::span<index_type> nodes_of(std::size_t block, unsigned worker);

    /// The node leads its best other option by this many typical arcs.
    void note_stay(index_type node, double lead) noexcept { slack_[node] = slack_for(lead); }

    /// A neighbour that leaves a node's community for a rival narrows the gap by two arcs.
    void note_move(node_move move, std::span<const index_type> neighbours,
                   const index_type* communities, unsigned worker) noexcept {
        slack_[move.node] = 1;
        std::uint8_t* const pressure = workers_[worker].pressure.data();
        for (const index_type neighbour : neighbours) {
            const index_type community = communities[neighbour];
            const int push =
                static_cast<int>(community != move.to) + static_cast<int>(community == move.from);
            pressure[neighbour] =
                static_cast<std::uint8_t>(std::min(pressure[neighbour] + push, most_slack));
        }
    }

    /// Takes the pressure of all workers and ranks from the slack.
    void finish_sweep();

private:
    static constexpr int most_slack = UINT8_MAX;

    struct alignas(128) worker_notes {
        /// The slack that moves have used up, by node. All 0 between sweeps.
        buffer<std::uint8_t> pressure;
        buffer<index_type> active;
    };

    static std::uint8_t slack_for(double lead) noexcept {
        // Clamped as an integer, which takes no branch.
        const auto whole = static_cast<std::int64_t>(std::clamp(1 + lead, -0x1p62, 0x1p62));
        return static_cast<std::uint8_t>(std::clamp<std::int64_t>(whole, 0, most_slack));
    }

    const workers& pool_;
    const level_graph* graph_ = nullptr;
    buffer<std::uint8_t> slack_;
    std::vector<worker_notes> workers_;
};

}  // namespace circlet::detail
