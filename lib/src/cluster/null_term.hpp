#pragma once

#include "cluster/community_state.hpp"
#include "cluster/level_graph.hpp"

namespace circlet::detail {

/// The weight that chance gives between one node and a community: what the node's weight to the
/// community must exceed for joining it to pay. See local_moving.cpp for the formula.
///
/// It is never negative, even after rounding, since no imbalance is larger than its volume.
template <bool Directed>
class null_term {
public:
    /// Values come out multiplied by `unit`.
    null_term(const level_graph& graph, const community_state& state, index_type node,
              double null_factor, double unit = 1.0) noexcept
        : state_(state),
          node_(node),
          per_volume_(null_factor * graph.volumes[node] * unit),
          per_imbalance_(Directed ? null_factor * graph.imbalances[node] * unit : 0.0) {}

    /// With another community, whose volume the caller has at hand.
    [[nodiscard]] double with(index_type community, volume_type volume) const noexcept {
        if constexpr (!Directed) return per_volume_ * volume;
        return per_volume_ * volume - per_imbalance_ * state_.imbalance(community);
    }

    /// With the rest of the node's own community.
    [[nodiscard]] double staying() const noexcept {
        const double by_volume = per_volume_ * state_.volume_without(node_);
        if constexpr (!Directed) return by_volume;
        return by_volume - per_imbalance_ * state_.imbalance_without(node_);
    }

    /// How much it rises if the node moves to `to`, which is `no_index` for alone.
    [[nodiscard]] double change(index_type to) const noexcept {
        const double by_volume = per_volume_ * state_.volume_change(node_, to);
        if constexpr (!Directed) return by_volume;
        return by_volume - per_imbalance_ * state_.imbalance_change(node_, to);
    }

private:
    const community_state& state_;
    index_type node_;
    double per_volume_;
    double per_imbalance_;
};

}  // namespace circlet::detail
