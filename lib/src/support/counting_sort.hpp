#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

#include "support/workers.hpp"

namespace circlet::detail {

/// How the entries of a `counting_sort` are shared among threads.
struct sort_shares {
    /// One share, on the calling thread.
    sort_shares() = default;
    /// A share has a cursor for every key, so it must have entries enough to pay for them.
    sort_shares(std::size_t entry_count, std::size_t key_count, const workers& threads)
        : pool(threads),
          count(std::clamp<std::size_t>(entry_count / std::max(key_count, least_entries), 1,
                                        threads.count())) {}

    static constexpr std::size_t least_entries = 32768;
    const workers& pool = lone_worker();
    std::size_t count = 1;
};

/// Sorts entries by keys below `key_count`, keeping the order of those with one key. Returns where
/// each key's entries start, followed by their total.
///
/// `for_each_entry(share, visit)` is called twice for each share, and must call
/// `visit(key, values...)` for each of its entries. In between, `make_room(total)` is called. Then
/// `store(place, values...)` is called for each entry.
template <class Offset = index_type, class ForEachEntry, class MakeRoom, class Store>
[[nodiscard]] buffer<Offset> counting_sort(std::size_t key_count,
                                           const ForEachEntry& for_each_entry,
                                           const MakeRoom& make_room, const Store& store,
                                           const sort_shares& shares = {}) {
    // For each key, first its entries in the share, and then where the next of them goes. The last
    // share's cursors end where the next key starts, so they are one place up, and are the result.
    std::vector<buffer<Offset>> cursors(shares.count);
    shares.pool.for_each(shares.count, [&](std::size_t share, unsigned /*worker*/) {
        cursors[share].resize(key_count + 1);
        std::ranges::fill(cursors[share], 0);
        for_each_entry(share, [counts = cursors[share].data() + 1](
                                  index_type key, auto... /*values*/) { ++counts[key]; });
    });
    const auto count_of = [&](std::size_t key) {
        Offset count = 0;
        for (const buffer<Offset>& counts : cursors) count += counts[key + 1];
        return count;
    };
    make_room(shares.pool.scan(key_count, count_of, [&](std::size_t key, Offset start) {
        for (buffer<Offset>& counts : cursors) start += std::exchange(counts[key + 1], start);
    }));
    shares.pool.for_each(shares.count, [&](std::size_t share, unsigned /*worker*/) {
        for_each_entry(share,
                       [next = cursors[share].data() + 1, &store](index_type key, auto... values) {
                           store(next[key]++, values...);
                       });
    });
    return std::move(cursors.back());
}

}  // namespace circlet::detail
