#pragma once

// Each community's tally in each large circle, from which a node's weight to a community follows
// with no row. The few heaviest communities are held in one table by circle, so that a node finds
// its weight to all of them in one pass over its own circles. The others, which may be as many as
// the nodes, each have a list, and are looked up one at a time.

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "cluster/community_state.hpp"
#include "cluster/level_graph.hpp"
#include "model/circle_lists.hpp"
#include "support/grouping.hpp"

namespace circlet::detail {

/// Threads may read it together, between moves.
class tallies {
public:
    static constexpr std::size_t most_heavy = 64;
    using heavy_links = std::array<double, most_heavy>;

    /// `graph` must have circles, and outlast this.
    tallies(const level_graph& graph, const labels& communities, const workers& pool);

    [[nodiscard]] std::span<const index_type> heavy() const noexcept { return heavy_; }
    /// A community's place in `heavy()`, or `most_heavy` if it is light.
    [[nodiscard]] std::size_t slot_of(index_type community) const noexcept {
        return slots_[community];
    }
    /// Whether enough of the graph lies outside the heavy communities to be worth a look.
    [[nodiscard]] bool has_much_light() const noexcept { return much_light_; }
    /// The nodes of a circle that started in a light community.
    [[nodiscard]] std::span<const index_type> light_nodes_in(index_type circle) const noexcept {
        return {light_nodes_.data() + light_starts_[circle],
                light_nodes_.data() + light_starts_[circle + 1]};
    }

    /// Not rounded, unlike `community_state`'s. In a circle that holds everyone, a weight and the
    /// null term agree to five digits, and their difference decides.
    [[nodiscard]] double volume(index_type community) const noexcept { return volumes_[community]; }

    /// The weight between a list and a community's tally, which may count the list itself.
    [[nodiscard]] double link(const circle_list& list, index_type community) const noexcept;
    /// The same for each heavy community.
    void link_heavy(const circle_list& list, heavy_links& links) const noexcept;

    /// A node's score in its own community, from `link` to it and without its row.
    [[nodiscard]] double score_of_staying(index_type node, index_type community, double link,
                                          double null_factor) const noexcept;
    /// What a move gains, without the node's row. `to` is `no_index` for being alone.
    [[nodiscard]] double gain(node_move move, bool is_alone, double null_factor) const noexcept;
    void move(node_move move, bool was_alone);

private:
    /// A light community's tally, once a move has changed it.
    struct changed_list {
        std::vector<index_type> circles;
        std::vector<amount> amounts;

        void add(const circle_list& list, float sign);
        /// Adds the circles that it lacks: a list that has them all needs no search.
        void complete(std::size_t circle_count);
    };

    /// Whether a list is worth completing, which then takes at most six times its memory.
    [[nodiscard]] bool is_long(std::size_t length) const noexcept {
        return length >= 32 && 6 * length >= nodes_.circle_count();
    }
    [[nodiscard]] changed_list& list_to_change(index_type community);
    void choose_heavy();
    void list_light_nodes(const labels& communities);
    [[nodiscard]] circle_list list_of(index_type community) const noexcept;
    void add(const circle_list& list, float sign, index_type community);

    const level_graph& graph_;
    const circle_lists& nodes_;
    buffer<double> volumes_;
    /// By community, as they started.
    std::shared_ptr<const circle_lists> started_;

    std::vector<index_type> heavy_;
    buffer<std::uint8_t> slots_;
    /// A row for each circle, of `width_` amounts by slot, each times the circle's factor.
    buffer<amount> table_;
    std::size_t width_ = 0;

    /// By community: an index into `changed_`, whose first is always empty, or `no_index`.
    buffer<index_type> changed_of_;
    std::vector<changed_list> changed_{1};
    bool much_light_ = false;
    buffer<std::uint64_t> light_starts_;
    buffer<index_type> light_nodes_;
};

}  // namespace circlet::detail
