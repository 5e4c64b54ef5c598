#include "cluster/labels.hpp"

#include <atomic>
#include <cstdint>
#include <functional>

namespace circlet::detail {
namespace {

/// Many threads may write the same value. Reading first keeps them from taking the cache line from
/// each other again and again.
template <class T>
void store_once(T& place, T value) noexcept {
    const std::atomic_ref shared(place);
    if (shared.load(std::memory_order_relaxed) != value)
        shared.store(value, std::memory_order_relaxed);
}

}  // namespace

labels singletons(std::size_t node_count, const workers& pool) {
    return tabulate(node_count, pool,
                    [](std::size_t node) { return static_cast<index_type>(node); });
}

bool are_singletons(const labels& communities, const workers& pool) {
    return pool.reduce(communities.size(), std::bit_or(), [&](std::size_t node) {
        return communities[node] ^ static_cast<index_type>(node);
    }) == 0;
}

labels copy_of(const labels& groups, const workers& pool) {
    return tabulate(groups.size(), pool, [&](std::size_t node) { return groups[node]; });
}

std::size_t label_bound(const labels& groups, const workers& pool) {
    return pool.reduce(groups.size(), std::ranges::max,
                       [&](std::size_t node) { return groups[node] + 1; });
}

std::size_t close_gaps(labels& groups, const workers& pool) {
    const std::size_t bound = label_bound(groups, pool);
    buffer<std::uint8_t> used(bound, 0);
    pool.for_each_index(groups.size(), [of = groups.data(), used = used.data()](std::size_t node) {
        store_once(used[of[node]], std::uint8_t{1});
    });
    labels numbers(bound);
    const index_type count = pool.scan(
        bound, [&](std::size_t label) -> index_type { return used[label]; },
        [&](std::size_t label, index_type before) { numbers[label] = before; });
    if (count < bound)
        pool.for_each_index(groups.size(),
                            [&](std::size_t node) { groups[node] = numbers[groups[node]]; });
    return count;
}

labels project(const labels& of_group, const labels& groups, const workers& pool) {
    return tabulate(groups.size(), pool, [&](std::size_t node) {
        return groups[node] < of_group.size() ? of_group[groups[node]] : groups[node];
    });
}

labels lift(const labels& of_node, const labels& groups, std::size_t group_count,
            const workers& pool) {
    labels of_group(group_count, 0);
    pool.for_each_index(groups.size(), [&](std::size_t node) {
        store_once(of_group[groups[node]], of_node[node]);
    });
    return of_group;
}

}  // namespace circlet::detail
