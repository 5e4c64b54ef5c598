// After Afforest (Sutton, Ben-Nun and Barak 2018): a few arcs of each node are enough to join most
// of a community, and only the nodes left outside its main part need their whole rows read.

#include "cluster/connectivity.hpp"

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

/// Disjoint sets that threads may join at the same time. A parent is always below its child, so a
/// set's root is its first node, whatever the order of the joins.
class forest {
public:
    explicit forest(std::size_t node_count) : parents_(singletons(node_count)) {}

    /// A quicker `join`, for a node that is in no set yet.
    void attach(index_type node, index_type lower) noexcept { parents_[node] = lower; }

    /// Returns the root of both.
    index_type join(index_type left, index_type right) noexcept {
        for (;;) {
            left = root(left);
            right = root(right);
            if (left == right) return left;
            if (left < right) std::swap(left, right);
            if (std::atomic_ref(parents_[left]).compare_exchange_weak(left, right)) return right;
        }
    }

    /// Takes in the other ranks' joins, and returns each node's root.
    const labels& roots(communicator& ranks) {
        if (ranks.size() > 1) exchange_joins(ranks);
        for (index_type& parent : parents_) parent = parents_[parent];
        if (ranks.size() > 1) agreed_ = parents_;
        return parents_;
    }

private:
    /// Sends only the parents of nodes that were roots at the last exchange: the others are known.
    void exchange_joins(communicator& ranks) {
        std::vector<edge_ends> joins;
        for (index_type node = 0; node < parents_.size(); ++node) {
            const bool was_root = agreed_.empty() || agreed_[node] == node;
            if (was_root && parents_[node] != node) joins.push_back({node, parents_[node]});
        }
        ranks.share(joins);
        for (const edge_ends each : joins) join(each.source, each.target);
    }

    index_type parent(index_type node) noexcept {
        return std::atomic_ref(parents_[node]).load(std::memory_order_relaxed);
    }

    index_type root(index_type node) noexcept {
        for (index_type up = parent(node); up != node; node = up, up = parent(node)) {
            const index_type further = parent(up);
            if (further == up) return up;
            std::atomic_ref(parents_[node]).store(further, std::memory_order_relaxed);
        }
        return node;
    }

    labels parents_;
    labels agreed_;
};

/// The lowest of a node and those of its first few neighbours that are in its community.
index_type lowest_of_first_few(index_type node, arcs row, const index_type* communities) noexcept {
    const index_type own = communities[node];
    for (const index_type target :
         row.targets.first(std::min<std::size_t>(row.targets.size(), 8))) {
        node = std::min(node, target | -static_cast<index_type>(communities[target] != own));
    }
    return node;
}

void join_fixed_nodes(const level_graph& graph, const labels& communities, forest& parts) {
    labels first_fixed(graph.fixed.size(), no_index);
    for (index_type node = 0; node < graph.fixed.size(); ++node) {
        if (!graph.is_fixed(node)) continue;
        index_type& first = first_fixed[communities[node]];
        if (first == no_index) first = node;
        parts.join(first, node);
    }
}

/// Joins the nodes of a community that share a large circle, each to one that was met there before.
void join_circles(const circle_lists& lists, const labels& communities, forest& parts,
                  const workers& pool) {
    const grouping nodes(communities, communities.size());
    per_worker<labels> met_by_circle(pool);
    const blocks cuts(nodes.size(),
                      [&](index_type community) { return 8 * nodes[community].size(); });
    cuts.for_each_row(pool, lone_process(), [&](index_type community, unsigned worker) {
        labels& met =
            met_by_circle.get(worker, [&] { return labels(lists.circle_count(), no_index); });
        for (index_type root : nodes[community]) {
            for (const index_type circle : lists[root].circles) {
                const index_type other = met[circle];
                if (other == root) continue;
                if (other != no_index && communities[other] == community)
                    root = parts.join(root, other);
                met[circle] = root;
            }
        }
    });
}

/// Whether each node is outside the main part of its community, as a majority vote finds it.
buffer<std::uint8_t> outside_main_part(const labels& roots, const labels& communities) {
    struct vote {
        index_type root;
        index_type lead;
    };
    buffer<vote> votes(roots.size(), vote{});
    for (std::size_t node = 0; node < roots.size(); ++node) {
        vote& ahead = votes[communities[node]];
        ahead.root = ahead.lead == 0 ? roots[node] : ahead.root;
        ahead.lead += ahead.root == roots[node] ? 1 : -1;
    }
    buffer<std::uint8_t> outside(roots.size());
    for (std::size_t node = 0; node < roots.size(); ++node) {
        outside[node] = votes[communities[node]].root != roots[node] ? 1 : 0;
    }
    return outside;
}

}  // namespace

labels connected_parts(const level_graph& graph, const labels& communities, const workers& pool) {
    const level_rows& rows = *graph.rows;
    forest parts(graph.node_count());
    const auto join_all = [&](index_type node, arcs row, unsigned) {
        for (const index_type target : row.targets) {
            if (communities[target] == communities[node]) parts.join(node, target);
        }
    };
    rows.for_each(pool, [&](index_type node, arcs row, unsigned) {
        parts.attach(node, lowest_of_first_few(node, row, communities.data()));
    });
    const labels trees = parts.roots(rows.ranks());
    rows.for_each_if(
        pool, [&](index_type node) { return trees[node] == node; }, join_all);
    join_fixed_nodes(graph, communities, parts);
    if (graph.circles) join_circles(*graph.circles, communities, parts, pool);

    const buffer<std::uint8_t> outside = outside_main_part(parts.roots(rows.ranks()), communities);
    rows.for_each_if(
        pool, [&](index_type node) { return outside[node] != 0; }, join_all);
    return parts.roots(rows.ranks());
}

}  // namespace circlet::detail
