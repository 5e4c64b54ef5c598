#pragma once

// A rule says which nodes may move, and where to. Fixed nodes never do.

#include "cluster/ledger.hpp"

namespace circlet::detail {

struct no_size_limit {
    static bool fits(const ledger& /*books*/, index_type /*node*/, index_type /*community*/) {
        return true;
    }
};

struct size_limit {
    const level_graph& graph;
    std::size_t max_size;

    [[nodiscard]] bool fits(const ledger& books, index_type node, index_type community) const {
        return books.size(community) + graph.sizes[node] <= max_size;
    }
};

/// Louvain's step: any node may move to any community, or leave to be alone.
template <class Limit, bool Settled>
struct improving {
    /// Whether most nodes are expected to stay, which makes it worth noting who need not be asked.
    static constexpr bool settled = Settled;
    double penalty;
    Limit limit;

    static bool may_move(const ledger& /*books*/, index_type /*node*/) { return true; }
    [[nodiscard]] bool admits(const ledger& books, index_type node, index_type community) const {
        return limit.fits(books, node, community);
    }
};

/// Leiden's refinement. It starts from singletons and a node that has company stays, so a
/// community keeps the number, and the parent, of its first node.
struct refining {
    static constexpr bool settled = false;
    double penalty;
    const index_type* parents;

    static bool may_move(const ledger& books, index_type node) { return books.is_alone(node); }
    [[nodiscard]] bool admits(const ledger& /*books*/, index_type node,
                              index_type community) const {
        return parents[community] == parents[node];
    }
};

/// With no penalty, any neighbour is better than staying too small.
struct absorbing {
    static constexpr bool settled = false;
    static constexpr double penalty = 0.0;
    size_limit limit;
    std::size_t min_size;

    [[nodiscard]] bool may_move(const ledger& books, index_type node) const {
        return books.is_alone(node) && limit.graph.sizes[node] < min_size;
    }
    [[nodiscard]] bool admits(const ledger& books, index_type node, index_type community) const {
        return limit.fits(books, node, community);
    }
};

}  // namespace circlet::detail
