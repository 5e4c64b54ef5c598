#pragma once

#include <cstddef>
#include <numeric>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

namespace circlet::detail {

/// Sorts entries by keys below `key_count`, and returns where each key's entries start, followed by
/// their total.
///
/// `for_each_entry(visit)` is called twice, and must call `visit(key, values...)` for each entry.
/// In between, `make_room(total)` is called. Then `store(place, values...)` fills each key's places
/// from the last to the first, so visit the entries in reverse to keep their order.
template <class Offset = index_type, class ForEachEntry, class MakeRoom, class Store>
[[nodiscard]] buffer<Offset> counting_sort(std::size_t key_count,
                                           const ForEachEntry& for_each_entry,
                                           const MakeRoom& make_room, const Store& store) {
    buffer<Offset> starts(key_count + 1, 0);
    Offset* const ends = starts.data();
    for_each_entry([ends](index_type key, auto... /*values*/) { ++ends[key]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    make_room(starts.back());
    for_each_entry(
        [ends, &store](index_type key, auto... values) { store(--ends[key], values...); });
    return starts;
}

}  // namespace circlet::detail
