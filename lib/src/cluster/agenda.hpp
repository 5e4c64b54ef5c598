#pragma once

// Which nodes are due for a visit. A node that stays is given slack by how clearly it stays, and
// each neighbour's move then presses on that. Only when none is left can the node's mind have
// changed, so only then is it asked again.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cluster/ledger.hpp"
#include "cluster/level_graph.hpp"

namespace circlet::detail {

struct node_move {
    index_type node;
    index_type from;
    index_type to;
};

class agenda {
public:
    explicit agenda(unsigned worker_count) : workers_(worker_count) {}

    /// Makes every node of `graph` due.
    void start(const level_graph& graph);
    void put_off_hubs();
    /// Puts off those of a block whom their groups alone hold firmly enough.
    void trust_holds(std::size_t block, std::span<const hold> holds, const ledger& books,
                     double penalty);

    /// They last until the worker next asks.
    [[nodiscard]] std::span<index_type> due_nodes(std::size_t block, unsigned worker);

    /// The node leads its best other option by this many typical arcs.
    void note_stay(index_type node, double lead) noexcept { slack_[node] = slack_for(lead); }
    void note_refusal(index_type node) noexcept { slack_[node] = 0; }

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

    /// Ends a sweep: takes the pressure of all workers and ranks from the slack.
    void spend_slack();

private:
    static constexpr int most_slack = UINT8_MAX;

    struct alignas(128) worker_notes {
        /// By node. Empty until the worker first runs in a sweep.
        buffer<std::uint8_t> pressure;
        buffer<index_type> due;
    };

    static std::uint8_t slack_for(double lead) noexcept {
        // Clamped as an integer, which takes no branch.
        const auto whole = static_cast<std::int64_t>(std::clamp(1 + lead, -0x1p62, 0x1p62));
        return static_cast<std::uint8_t>(std::clamp<std::int64_t>(whole, 0, most_slack));
    }

    const level_graph* graph_ = nullptr;
    buffer<std::uint8_t> slack_;
    std::vector<worker_notes> workers_;
};

}  // namespace circlet::detail
