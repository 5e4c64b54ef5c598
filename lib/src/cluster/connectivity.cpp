// After Afforest (Sutton, Ben-Nun and Barak 2018): a few arcs of each node are enough to join most
// of a community, and only the nodes left outside its main part need more of their rows read.

#include "cluster/connectivity.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <utility>
#include <vector>

#include "support/grouping.hpp"

namespace circlet::detail {
namespace {

/// Disjoint sets that threads may join at the same time. A parent is always below its child, so a
/// set's root is its first node, whatever the order of the joins.
class forest {
public:
    forest(std::size_t node_count, const workers& pool)
        : pool_(pool), parents_(singletons(node_count, pool)) {}

    /// A quicker `join`, for a node that is in no set yet.
    void attach(index_type node, index_type lower) noexcept { parents_[node] = lower; }

    index_type root(index_type node) noexcept {
        for (index_type up = parent(node); up != node; node = up, up = parent(node)) {
            const index_type further = parent(up);
            if (further == up) return up;
            std::atomic_ref(parents_[node]).store(further, std::memory_order_relaxed);
        }
        return node;
    }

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
        // Most parents point to their root by now, so a few steps with no branch nearly always do.
        pool_.for_each_index(parents_.size(), [&](std::size_t node) {
            index_type up = parent(parent(parent(static_cast<index_type>(node))));
            while (parent(up) != up) up = parent(up);
            std::atomic_ref(parents_[node]).store(up, std::memory_order_relaxed);
        });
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

    const workers& pool_;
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
    const grouping nodes(communities, communities.size(), pool);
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

/// For each community, the root of what is most likely its main part, by a majority vote of some of
/// the nodes; `no_index` if none of them voted.
labels main_roots(const labels& roots, const labels& communities, const workers& pool) {
    constexpr std::size_t votes_per_community = 32;
    labels leaders(label_bound(communities, pool), no_index);
    labels leads(leaders.size(), 0);
    const std::size_t step = 1 + roots.size() / (votes_per_community * leaders.size() + 4096);
    for (std::size_t node = 0; node < roots.size(); node += step) {
        index_type& leader = leaders[communities[node]];
        index_type& lead = leads[communities[node]];
        leader = lead == 0 ? roots[node] : leader;
        lead += leader == roots[node] ? 1 : -1;
    }
    return leaders;
}

/// Joins each node that `is_wanted` to its neighbours in its community, until `is_done(node,
/// root)`.
template <class IsWanted, class IsDone>
void join_rows(const level_rows& rows, const labels& communities, forest& parts,
               const workers& pool, const IsWanted& is_wanted, const IsDone& is_done) {
    // Asked first, since joining changes the roots.
    const auto wanted = tabulate(communities.size(), pool, [&](index_type node) -> std::uint8_t {
        return is_wanted(node) ? 1 : 0;
    });
    const auto join_row = [&](index_type node, arcs row, unsigned /*worker*/) {
        for (const index_type target : row.targets) {
            if (communities[target] != communities[node]) continue;
            if (is_done(node, parts.join(node, target))) return;
        }
    };
    rows.for_each_if(
        pool, [&](index_type node) { return wanted[node] != 0; }, join_row);
}

}  // namespace

labels connected_parts(const level_graph& graph, const labels& communities, const workers& pool) {
    const level_rows& rows = *graph.rows;
    forest parts(graph.node_count(), pool);
    rows.for_each(pool, [&](index_type node, arcs row, unsigned) {
        parts.attach(node, lowest_of_first_few(node, row, communities.data()));
    });
    const labels& trees = parts.roots(rows.ranks());
    join_rows(
        rows, communities, parts, pool, [&](index_type node) { return trees[node] == node; },
        std::not_equal_to());
    join_fixed_nodes(graph, communities, parts);
    if (graph.circles) join_circles(*graph.circles, communities, parts, pool);

    // An arc that neither end reads has both ends in the main part.
    const labels& roots = parts.roots(rows.ranks());
    const labels mains = main_roots(roots, communities, pool);
    const auto main_of = [&](index_type node) { return mains[communities[node]]; };
    join_rows(
        rows, communities, parts, pool,
        [&](index_type node) { return roots[node] != main_of(node); },
        [&](index_type node, index_type root) {
            return main_of(node) != no_index && root == parts.root(main_of(node));
        });
    return copy_of(parts.roots(rows.ranks()), pool);
}

}  // namespace circlet::detail
