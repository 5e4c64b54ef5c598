#pragma once

#include <cstddef>
#include <utility>

#include "cluster/level_graph.hpp"

namespace circlet::detail {

struct node_move {
    index_type node;
    index_type from;
    index_type to;
};

/// Where the sweeps of a level start. The sums are by community, and end after the last that is
/// used; they are empty if every node is alone.
struct starting_communities {
    starting_communities() = default;
    starting_communities(const level_graph& graph, labels start, const workers& pool);

    labels communities;
    bool alone = false;
    buffer<volume_type> volumes;
    buffer<imbalance_type> imbalances;
    buffer<index_type> sizes;
};

/// Each node's community, and each community's volume, imbalance and size. Every thread has its
/// own copy: a shared one is written all over by each commit, and fetching it again from the core
/// that wrote it takes longer than repeating the moves.
class community_state {
public:
    /// The gain kernel sums a node's weight to a community in `link`, and leaves it at 0. It lies
    /// beside the volume so that one cache miss fetches both.
    struct entry {
        row_weight link;
        volume_type volume;
    };

    void reset(const level_graph& graph, const starting_communities& start);

    [[nodiscard]] const labels& communities() const noexcept { return communities_; }
    [[nodiscard]] entry* entries() noexcept { return entries_.data(); }
    [[nodiscard]] volume_type volume(index_type community) const noexcept {
        return entries_[community].volume;
    }

    /// The volume of a node's community, without the node.
    [[nodiscard]] volume_type volume_without(index_type node) const noexcept {
        return volume(communities_[node]) - node_volumes_[node];
    }
    [[nodiscard]] bool is_alone(index_type node) const noexcept {
        return volume_without(node) == 0;
    }
    /// How much more volume a node would have around it in `to`, which is `no_index` for alone.
    [[nodiscard]] double volume_change(index_type node, index_type to) const noexcept {
        return static_cast<double>(to == no_index ? 0 : volume(to)) - volume_without(node);
    }

    /// The same three for imbalances. Only for a directed level.
    [[nodiscard]] imbalance_type imbalance(index_type community) const noexcept {
        return imbalances_[community];
    }
    [[nodiscard]] imbalance_type imbalance_without(index_type node) const noexcept {
        return imbalance(communities_[node]) - node_imbalances_[node];
    }
    [[nodiscard]] double imbalance_change(index_type node, index_type to) const noexcept {
        return static_cast<double>(to == no_index ? 0 : imbalance(to)) - imbalance_without(node);
    }

    /// The members that `to` would have with `node`. Only for a level that counts sizes.
    [[nodiscard]] std::size_t size_with(index_type node, index_type to) const noexcept {
        return std::size_t{sizes_[to]} + node_sizes_[node];
    }

    void move(index_type node, index_type to) noexcept {
        const index_type from = std::exchange(communities_[node], to);
        const volume_type volume = node_volumes_[node];
        entries_[from].volume -= volume;
        entries_[to].volume += volume;
        if (!imbalances_.empty()) {
            imbalances_[from] -= node_imbalances_[node];
            imbalances_[to] += node_imbalances_[node];
        }
        if (sizes_.empty()) return;
        sizes_[from] -= node_sizes_[node];
        sizes_[to] += node_sizes_[node];
    }

private:
    const volume_type* node_volumes_ = nullptr;
    const imbalance_type* node_imbalances_ = nullptr;
    const index_type* node_sizes_ = nullptr;
    labels communities_;
    buffer<entry> entries_;
    buffer<imbalance_type> imbalances_;
    buffer<index_type> sizes_;
};

}  // namespace circlet::detail
