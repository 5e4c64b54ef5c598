#include "model/ordering.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <boost/sort/pdqsort/pdqsort.hpp>

namespace circlet::detail {
namespace {

constexpr std::size_t grain = 16384;

struct keyed {
    std::uint64_t key;
    index_type index;
};

std::size_t common_prefix_length(const name_table& names) {
    std::string_view prefix = names.empty() ? "" : names[0];
    for (std::size_t index = 1; index < names.size() && !prefix.empty(); ++index) {
        const std::string_view name = names[index];
        prefix = {prefix.begin(),
                  std::mismatch(prefix.begin(), prefix.end(), name.begin(), name.end()).first};
    }
    return prefix.size();
}

/// The first eight bytes, as a number that sorts as they do.
std::uint64_t leading_bytes(std::string_view text) {
    std::uint64_t key = 0;
    unsigned shift = 64;
    for (const char byte : text.substr(0, 8)) {
        key |= std::uint64_t{static_cast<unsigned char>(byte)} << (shift -= 8);
    }
    return key;
}

}  // namespace

buffer<index_type> sorted_order(std::size_t count, function_ref<std::uint64_t(index_type)> key,
                                function_ref<bool(index_type, index_type)> less,
                                const workers& pool) {
    buffer<keyed> items(count);
    pool.for_each_range(count, grain, [&](std::size_t begin, std::size_t end, unsigned) {
        for (auto index = static_cast<index_type>(begin); index < end; ++index) {
            items[index] = {key(index), index};
        }
    });
    boost::sort::pdqsort_branchless(items.begin(), items.end(), [less](keyed left, keyed right) {
        return left.key != right.key ? left.key < right.key : less(left.index, right.index);
    });
    buffer<index_type> order(count);
    std::ranges::transform(items, order.begin(), &keyed::index);
    return order;
}

buffer<index_type> sort_names(name_table& names, const workers& pool) {
    const std::size_t shared = common_prefix_length(names);
    const buffer<index_type> order = sorted_order(
        names.size(), [&](index_type index) { return leading_bytes(names[index].substr(shared)); },
        [&](index_type left, index_type right) { return names[left] < names[right]; }, pool);

    name_table sorted;
    buffer<index_type> ranks(order.size());
    for (const index_type index : order) {
        ranks[index] = static_cast<index_type>(sorted.size());
        sorted.push_back(names[index]);
    }
    names = std::move(sorted);
    return ranks;
}

}  // namespace circlet::detail
